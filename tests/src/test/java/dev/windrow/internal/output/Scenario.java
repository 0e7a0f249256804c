package dev.windrow.internal.output;

import dev.windrow.Context;
import dev.windrow.WindrowException;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.storage.LocalStorage;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.write.RowSchema;
import dev.windrow.internal.table.write.TableTarget;
import dev.windrow.io.Text;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One kind of write, on the local disk or on a store that cannot rename. */
record Scenario(Kind kind, boolean objectStore) {
    enum Kind {
        NEW_FILE("made/for/out.txt"),
        FILE("out.txt"),
        REJECTS("out.txt"),
        NEW_DIRECTORY("made/out"),
        DIRECTORY("out"),
        FOREIGN_DIRECTORY("out"),
        PARTITIONED("out"),
        NEW_PARTITION("out/day=2"),
        PARTITION("out/day=1"),
        NEW_APPENDED("out"),
        APPENDED("out"),
        REPLACED("out"),
        ONCE_APPENDED_TABLE("out"),
        REPLACED_TABLE("out"),
        NEW_TABLE("out"),
        TABLE("out"),
        APPENDED_TABLE("out"),
        FOREIGN_TABLE("out");

        final String path;

        Kind(String path) {
            this.path = path;
        }

        Scenario onDisk() {
            return new Scenario(this, false);
        }

        Scenario onObjects() {
            return new Scenario(this, true);
        }
    }

    record Line(String text, String age) {}

    static final List<String> OLD = List.of("old 1", "old 2", "old 3");
    private static final List<String> KEPT = List.of("old 4");
    static final List<String> NEW = List.of("new 1", "new 2", "new 3");

    private static final BucketSpec SPEC =
            BucketSpec.of(BucketScheme.HIVE_V1, 1, "text").partitionedBy("age");

    static List<Scenario> all() {
        return Arrays.stream(Kind.values())
                .flatMap(kind -> Stream.of(kind.onDisk(), kind.onObjects()))
                .toList();
    }

    Rig rig() {
        return new Rig(storage(change -> {}));
    }

    /** The writes that can be repeated get an object store with conditional writes, and the others one without. */
    SteppedStorage storage(SteppedStorage.Step step) {
        return new SteppedStorage(objectStore, objectStore && isRepeatable(), step);
    }

    /** Whether it is an append with an id or replaces partitions, so that a scheduler may run it again. */
    boolean isRepeatable() {
        return kind.name().matches("(NEW_)?APPENDED|ONCE.*|REPLACED.*");
    }

    Path path(Path directory) {
        return directory.resolve(kind.path);
    }

    /** What a reader gets before the write. */
    Optional<List<String>> before() {
        return isNew() ? Optional.empty() : Optional.of(replaces() ? concat(OLD, KEPT) : OLD);
    }

    Optional<List<String>> after() {
        if (kind == Kind.APPENDED) {
            return Optional.of(concat(OLD, NEW));
        }
        return Optional.of(appends() ? concat(NEW, OLD) : replaces() ? concat(NEW, KEPT) : NEW);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    void setUp(Path directory) throws IOException {
        Files.createDirectories(directory);
        if (kind.path.contains("=")) {
            FileTarget root = FileTarget.of(directory.resolve("out").toString(), Text.lines());
            rig().write(root.partitionedBy("day", row -> 1), OLD);
        } else if (kind == Kind.APPENDED || kind == Kind.REPLACED) {
            setUpAsTheFirstReleaseDid(path(directory));
        } else if (kind == Kind.REPLACED_TABLE) {
            rig().writeInOneTask(table(directory, WriteMode.CREATE), lines(concat(OLD, KEPT)));
        } else if (!isNew()) {
            // A foreign output is one whose marker lists nothing.
            write(kind == Kind.FOREIGN_DIRECTORY ? kind.onDisk().rig() : rig(), directory, OLD, false);
            if (kind == Kind.FOREIGN_DIRECTORY) {
                Files.writeString(path(directory).resolve("_SUCCESS"), "");
            }
        }
        if (kind == Kind.FOREIGN_TABLE) {
            Files.delete(path(directory).resolve("_windrow.json"));
        }
    }

    void write(Rig rig, Path directory) throws IOException {
        if (!isRepeatable()) {
            write(rig, directory, NEW, !isNew());
            return;
        }
        WriteMode mode = replaces() ? WriteMode.REPLACE_PARTITIONS : WriteMode.appendOnce("night 2");
        if (isTable()) {
            rig.writeInOneTask(table(directory, mode), lines(NEW));
        } else {
            rig.write(files(directory, false).growing("growing", mode), NEW);
        }
    }

    /** Empty markers, and one in a partition that was written on its own. */
    private void setUpAsTheFirstReleaseDid(Path out) throws IOException {
        for (String row : before().orElseThrow()) {
            Path place = Files.createDirectories(replaces() ? out.resolve("n=" + row.substring(4)) : out);
            Files.writeString(
                    place.resolve("part-00000.txt"), row + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        Files.createFile(out.resolve("_SUCCESS"));
        if (replaces()) {
            Files.createFile(out.resolve("n=2/_SUCCESS"));
        }
    }

    /** Where partitions are replaced, each row has one of its own. */
    private List<Line> lines(List<String> rows) {
        return rows.stream()
                .map(row -> new Line(row, replaces() ? row.substring(row.length() - 1) : row.substring(0, 3)))
                .toList();
    }

    private boolean replaces() {
        return kind == Kind.REPLACED || kind == Kind.REPLACED_TABLE;
    }

    void write(Rig rig, Path directory, List<String> rows, boolean exists) throws IOException {
        if (isTable()) {
            WriteMode change = appends() ? WriteMode.APPEND : WriteMode.OVERWRITE;
            rig.writeInOneTask(table(directory, exists ? change : WriteMode.CREATE), lines(rows));
        } else {
            rig.write(files(directory, exists), rows);
        }
    }

    FileTarget target(Path directory) {
        return files(directory, !isNew());
    }

    /** The rows that a job gets, or nothing if the path is missing or unfinished. */
    Optional<List<String>> read(Context ctx, Path directory) throws IOException {
        if (!isTable()) {
            return rig().read(kind == Kind.NEW_PARTITION ? directory.resolve("out") : path(directory))
                    .map(rows -> kind == Kind.NEW_PARTITION ? rows.subList(OLD.size(), rows.size()) : rows)
                    .filter(rows -> kind != Kind.NEW_PARTITION || !rows.isEmpty());
        }
        try {
            Table<Line> table = Table.open(ctx, path(directory), Line.class, SPEC);
            return Optional.of(
                    table.rows().collect().stream().map(Line::text).sorted().toList());
        } catch (WindrowException e) {
            if (isNew() && !Files.exists(path(directory).resolve("_windrow.json"))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private FileTarget files(Path directory, boolean exists) {
        FileTarget target = FileTarget.of(path(directory).toString(), Text.lines());
        if (kind == Kind.PARTITIONED) {
            target = target.partitionedBy("age", (String row) -> row.substring(0, 3));
        } else if (replaces()) {
            target = target.partitionedBy("n", (String row) -> row.substring(row.length() - 1));
        }
        return kind == Kind.REJECTS ? target.overwritingOnly("rejects") : exists ? target.overwriting() : target;
    }

    private Target table(Path directory, WriteMode mode) {
        StoredTable table = new StoredTable(
                new LocalStorage().resolve(path(directory).toString()),
                TableLayout.of(SPEC, RowSchema.columnsOf(Line.class, SPEC)));
        return new TableTarget(table, Line.class, mode);
    }

    private boolean isNew() {
        return kind.name().startsWith("NEW");
    }

    private boolean isTable() {
        return kind.name().endsWith("TABLE");
    }

    private boolean appends() {
        return kind == Kind.APPENDED_TABLE || kind == Kind.ONCE_APPENDED_TABLE || kind == Kind.FOREIGN_TABLE;
    }

    @Override
    public String toString() {
        return kind + (objectStore ? " on objects" : " on disk");
    }
}
