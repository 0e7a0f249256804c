package dev.windrow.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.input.FileSource;
import dev.windrow.internal.input.ReadOptions;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.storage.Access;
import dev.windrow.internal.storage.ForwardingStorage;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.write.RowSchema;
import dev.windrow.internal.table.write.TableTarget;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A night costs an object store the same number of requests however long the history is. */
@Tag("embedded")
class RequestsTest {
    record Sale(int day, long id) {}

    enum Night {
        APPEND,
        REPLACE,
        NAMED,
        TABLE_APPEND,
        TABLE_REPLACE
    }

    private static final BucketSpec SPEC =
            BucketSpec.of(BucketScheme.SPARK, 1, "id").partitionedBy("day");

    @TempDir
    Path directory;

    /** Notes the place of each call. */
    private static final class Counting extends ForwardingStorage {
        private final Storage store = new SteppedStorage(true, true, change -> {});
        private final List<String> places = new ArrayList<>();

        @Override
        protected Storage of(URI location) {
            places.add(location.getPath());
            return store;
        }

        @Override
        public URI resolve(String path) {
            return store.resolve(path);
        }

        @Override
        public boolean isObjectStore(URI location) {
            return true;
        }

        @Override
        public boolean renamesDirectories(URI location) {
            return false;
        }

        @Override
        public URI canonical(URI location) {
            return location;
        }

        @Override
        public Optional<Access> access(URI location) {
            return Optional.empty();
        }
    }

    private static Target target(Night night, Path out, WriteMode mode, Storage storage) {
        if (night.name().startsWith("TABLE")) {
            TableLayout layout = TableLayout.of(SPEC, RowSchema.columnsOf(Sale.class, SPEC));
            return new TableTarget(new StoredTable(storage.resolve(out.toString()), layout), Sale.class, mode);
        }
        if (night == Night.NAMED && mode.grows()) {
            return FileTarget.of(out + "/day=1", Parquet.of(Sale.class)).overwriting();
        }
        FileTarget files =
                FileTarget.of(out.toString(), Parquet.of(Sale.class)).partitionedBy("day", (Sale sale) -> sale.day());
        return mode.grows() ? files.growing("growing", mode) : files;
    }

    private List<String> requests(Night night, int days) throws IOException {
        Path out = directory.resolve("days" + days);
        Counting store = new Counting();
        Rig rig = new Rig(store);
        rig.writeInOneTask(
                target(night, out, WriteMode.CREATE, store),
                IntStream.range(0, days).mapToObj(day -> new Sale(day, 0)).toList());
        store.places.clear();
        WriteMode mode = night.name().endsWith("APPEND") ? WriteMode.appendOnce("id") : WriteMode.REPLACE_PARTITIONS;
        rig.writeInOneTask(target(night, out, mode, store), List.of(new Sale(1, 1)));
        return store.places;
    }

    @ParameterizedTest
    @EnumSource
    void aNightTouchesItsOwnDayAndOneOtherFile(Night night) throws IOException {
        List<String> requests = requests(night, 40);

        assertThat(requests).hasSameSizeAs(requests(night, 3));
        assertThat(requests.stream()
                        .filter(place -> place.contains("/day=") && !place.matches(".*/day=1(/.*)?"))
                        .distinct())
                .hasSizeLessThan(2);
    }

    /** After a night of each kind, since each must keep the record that lets a reader trust the directories. */
    @Test
    void readingOneDayOpensOnlyItsFilesAndListsOnce() throws Exception {
        Path out = directory.resolve("out");
        Counting store = new Counting();
        Rig rig = new Rig(store);
        rig.writeInOneTask(
                target(Night.APPEND, out, WriteMode.CREATE, store),
                IntStream.range(0, 200).mapToObj(day -> new Sale(day, 0)).toList());
        rig.writeInOneTask(target(Night.NAMED, out, WriteMode.APPEND, store), List.of(new Sale(1, 1)));
        rig.writeInOneTask(target(Night.REPLACE, out, WriteMode.REPLACE_PARTITIONS, store), List.of(new Sale(2, 1)));
        rig.writeInOneTask(target(Night.APPEND, out, WriteMode.APPEND, store), List.of(new Sale(3, 1), new Sale(7, 1)));
        store.places.clear();

        List<Object> rows = new ArrayList<>();
        Scan scan = FileSource.of(out.toString(), Parquet.of(Sale.class), new ReadOptions(false, "UTF-8", null, null))
                .withFilter(ScanFilter.in(List.of("day"), List.of(7), false))
                .open(1, rig);
        for (Scan.Placed placed : scan.splits()) {
            placed.split().read((key, row) -> rows.add(row), rig, receipt -> {});
        }

        assertThat(rows).containsExactly(new Sale(7, 0), new Sale(7, 1));
        assertThat(store.places)
                .filteredOn(place -> place.contains("/day="))
                .allMatch(place -> place.contains("/day=7/"));
        assertThat(store.places)
                .filteredOn(place -> place.startsWith(out.toString()))
                .hasSizeLessThan(15);
    }
}
