package dev.windrow.behaviour.table;

import static dev.windrow.table.BucketScheme.HIVE_V1;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write loses no file and no other writer's rows, and shows nothing that was private. */
class TableSafetyTest extends TableTest {
    private static final BucketSpec BY_TEXT = BucketSpec.of(HIVE_V1, 2, "id").partitionedBy("text");

    @ParameterizedTest
    @ValueSource(strings = {"_notes.txt", ".git/config", "text=row 0/_origin", "text=row 1/.a/b"})
    void anOverwriteKeepsWhatIsNotTheTables(String name) throws IOException {
        Table<Entry> table = write(entries(0, 2), Entry.class, BY_TEXT);
        Path own = path().resolve(name);
        Files.createDirectories(own.getParent());
        Files.writeString(own, "mine");

        table.overwrite(ctx.parallelize(entries(1, 3)));

        assertThat(own).hasContent("mine");
        assertThat(table.rows().collect()).containsExactlyInAnyOrderElementsOf(entries(1, 3));
        assertThat(path().resolve("text=row 0/000000_0")).doesNotExist();
    }

    @Test
    void aFileThatAppearsDuringAWriteIsKept() {
        Table<Entry> table = entries(HIVE_V1, 1, 0, 2);

        table.overwrite(rowsThatWrite(path().resolve("_late"), "mine"));
        Pipe<Entry> racing = rowsThatWrite(path().resolve("000000_0_copy_2"), "Hive's");
        assertThatThrownBy(() -> table.append(racing)).hasMessageContaining("Another writer");

        assertThat(path().resolve("_late")).hasContent("mine");
        assertThat(path().resolve("000000_0_copy_2")).hasContent("Hive's");
    }

    @Test
    void aCommitThatCameBetweenIsNotUndone() throws IOException {
        Table<Entry> table = entries(SPARK, 1, 0, 2);
        Path manifest = path().resolve("_windrow.json");
        String later = Files.readString(manifest).replace("\"generation\" : 0", "\"generation\" : 1");

        assertThatThrownBy(() -> table.overwrite(rowsThatWrite(manifest, later)))
                .hasMessageContaining("Another writer");

        assertThat(manifest).hasContent(later);
        assertThat(table.rows().collect()).isEqualTo(entries(0, 2));
    }

    private Pipe<Entry> rowsThatWrite(Path file, String text) {
        String name = file.toString();
        return ctx.range(9, 10).map(id -> {
            Files.writeString(Path.of(name), text);
            return new Entry(id, "row " + id);
        });
    }

    @Test
    void withNoManifestOnlyBucketFilesGoAndTheEmptyOnesToo() throws IOException {
        entries(HIVE_V1, 2, 0, 1);
        Path theirs = copyOf(path());
        Files.write(theirs.resolve("000001_0"), new byte[0]);
        Files.writeString(theirs.resolve("_about"), "mine");
        Table<Entry> table = Table.open(ctx, theirs, Entry.class, BucketSpec.of(HIVE_V1, 2, "id"));
        assertThat(table.lookup(1L)).isEmpty();

        Path stray = Files.writeString(theirs.resolve("notes_1.txt"), "named like a bucket");
        assertThatThrownBy(() -> table.overwrite(ctx.empty())).hasMessageContaining("notes_1.txt");
        Files.delete(stray);
        table.overwrite(ctx.parallelize(entries(4, 6)));

        assertThat(theirs.toFile().list())
                .containsExactlyInAnyOrder("000000_0_copy_1", "000001_0_copy_1", "_about", "_windrow.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "overwrite", "overwrite in place", "adopt"})
    void whatIsAddedToAPrivateTableIsPrivate(String how) throws IOException {
        Table<Entry> table = write(entries(0, 2), Entry.class, BY_TEXT);
        if (how.equals("adopt")) {
            Files.delete(path().resolve("_windrow.json"));
        } else if (how.endsWith("place")) {
            Files.delete(path().resolve("_SUCCESS"));
        }
        for (Path each : below(path())) {
            Files.setPosixFilePermissions(each, PosixFilePermissions.fromString(privateMode(each)));
        }
        String parent = directory.toString();
        Pipe<Entry> rows = ctx.range(1, 3).map(id -> {
            for (Path each : below(Path.of(parent))) {
                if (each.endsWith("scratch") && isOpenUpTo(each, Path.of(parent))) {
                    throw new IllegalStateException("Others can read " + each);
                }
            }
            return new Entry(id, "row " + id);
        });

        if (how.startsWith("overwrite")) {
            table.overwrite(rows);
        } else {
            table.append(rows);
        }

        assertThat(path().resolve("text=row 2")).isDirectory();
        for (Path each : below(path())) {
            if (!each.endsWith("_SUCCESS")) {
                assertThat(mode(each)).as(each.toString()).isEqualTo(privateMode(each));
            }
        }
    }

    private static List<Path> below(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.skip(1).toList();
        }
    }

    private static String privateMode(Path path) {
        return Files.isDirectory(path) ? "rwx------" : "rw-------";
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static boolean isOpenUpTo(Path path, Path top) throws IOException {
        return path.equals(top) || (!mode(path).endsWith("------") && isOpenUpTo(path.getParent(), top));
    }

    /** A zip file system looks for a file when it is created, and stores it when it is closed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EmbeddedOnly
    void racingAppendsLoseNoRowThatWasAccepted(boolean zipped) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("store.zip"), Map.of("create", "true"))) {
            Path path = zipped ? zip.getPath("/tables/one") : newPath();
            Table<Entry> table = Table.write(ctx.empty(), path, Entry.class, BucketSpec.of(HIVE_V1, 2, "id"));
            List<Callable<Boolean>> writers = new ArrayList<>();
            for (Entry row : entries(0, 12)) {
                writers.add(() -> append(table, row));
            }
            for (Future<Boolean> writer : pool.invokeAll(writers)) {
                writer.get();
            }

            assertThat(table.rows().collect()).containsExactlyInAnyOrderElementsOf(entries(0, 12));
        } finally {
            pool.shutdown();
        }
    }

    private boolean append(Table<Entry> table, Entry row) {
        try (Context own = builder().build()) {
            table.append(own.parallelize(List.of(row)));
            return true;
        }
    }

    @Test
    void anInterruptIsNotTakenForDamage() throws IOException {
        Table<Entry> table = entries(SPARK, 2, 0, 4);
        Path ours = path();
        Path theirs = copyOf(ours);

        for (Runnable use : List.<Runnable>of(
                () -> Table.open(ctx, ours, Entry.class),
                () -> Table.open(ctx, theirs, Entry.class, table.spec()),
                () -> table.lookup(1L))) {
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(use::run)
                        .message()
                        .containsIgnoringCase("interrupt")
                        .doesNotContain("damaged");
            } finally {
                Thread.interrupted();
            }
        }
    }
}
