package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends a task's rows to their directories. The first rows wait in the spool as a sample. If they have few directories,
 * each gets an open file, and rows go straight to those. A directory too many ends the files and starts a larger sample.
 */
final class DirectoryWriter implements PendingOutput.TaskWriter {
    private static final int FIRST_SAMPLE = 8192;
    private static final int LEAST_BATCH = 256;
    private static final int MOST_FILES = 64;
    private static final long LEAST_FOR_A_FILE = 6 << 20;
    private static final int MOST_SPELLED = 4096;
    private static final int RECENT_VALUES = 1024;

    /** The rows of a batch that have one directory. */
    private static final class Run {
        int[] rows = new int[32];
        int count;

        /** The value of the only partition column in one of the rows. */
        @Nullable
        Object value;
    }

    private final HiveLayout layout;
    private final List<PartitionColumn> columns;
    private final ColumnCheck[] pathChecks;
    private final ColumnCheck[] columnChecks;
    private final TaskScope task;
    private final Coder coder;
    private final List<Piece> pieces = new ArrayList<>();
    private final SpoolWriter spool;
    private final int mostFiles;

    /** Empty while rows are spooled. */
    private final Map<String, RowFile> files = new HashMap<>();

    private long sample = FIRST_SAMPLE;
    private long sampled;

    private final Map<String, Kind> kinds = new HashMap<>();
    private final List<Map<Object, String>> spelled = new ArrayList<>();

    /** The last row's values and their directories. Rows mostly come in runs, which then need no look-up. */
    private final @Nullable Object[] lastValues;

    private final String[] lastNames;
    private String lastDirectory = "";

    DirectoryWriter(HiveLayout layout, TaskScope task) {
        this.layout = layout;
        this.columns = layout.columns();
        this.pathChecks = ColumnCheck.ofPath(
                layout.pathValues(), layout.files().encoding().binder());
        this.columnChecks = columns.stream()
                .map(column -> new ColumnCheck(
                        column.name(), null, layout.files().encoding().binder()))
                .toArray(ColumnCheck[]::new);
        this.lastValues = new Object[columns.size()];
        this.lastNames = new String[columns.size()];
        this.task = task;
        this.coder = task.newCoder();
        this.spool = new SpoolWriter(layout.files().scratch(), task, coder, pieces);
        this.mostFiles = (int) Math.min(MOST_FILES, task.allowance() / LEAST_FOR_A_FILE);
        columns.forEach(column -> spelled.add(new HashMap<>()));
    }

    @Override
    public void partition(int next) {}

    @Override
    public void accept(@Nullable Object key, @Nullable Object row) {
        try {
            for (ColumnCheck check : pathChecks) {
                check.check(row);
            }
            for (int column = 0; column < lastValues.length; column++) {
                Object value = columns.get(column).valueOf(row);
                take(column, value);
                columnChecks[column].check(row, value);
            }
            write(directory(), row);
        } catch (IOException | RuntimeException e) {
            throw layout.files().failure(e);
        }
    }

    private void write(String directory, @Nullable Object row) throws IOException {
        RowFile file = files.get(directory);
        if (file == null && !files.isEmpty() && files.size() == mostFiles) {
            endFiles();
            sample *= 2;
            sampled = 0;
        }
        if (!files.isEmpty()) {
            file = file == null ? fileFor(directory) : file;
            file.write(row);
            endIfFull(directory, file);
            return;
        }
        spool.add(directory, row);
        if (++sampled == sample && spool.directories() <= mostFiles) {
            openFiles();
        }
    }

    private void openFiles() throws IOException {
        ByteReader reader = new ByteReader();
        for (Map.Entry<String, ByteWriter> waiting : spool.takeBack().entrySet()) {
            RowFile file = fileFor(waiting.getKey());
            reader.reset(waiting.getValue().array(), 0);
            while (reader.position() < waiting.getValue().position()) {
                file.write(coder.read(reader));
            }
        }
    }

    /** Takes the selected rows with the values of each partition column, or throws {@link Replay} having written none. */
    void write(RowColumns rows, Selection selection, @Nullable Object[][] values) throws IOException {
        Map<String, Run> runs = new HashMap<>();
        @Nullable Run[] recent = new Run[RECENT_VALUES];
        for (int first = 0; first < selection.count; first += Batch.RUN) {
            deal(selection.rows, first, Math.min(selection.count, first + Batch.RUN), values, runs, recent);
        }
        int needed = files.size();
        for (String directory : runs.keySet()) {
            needed += files.containsKey(directory) ? 0 : 1;
        }
        if (needed > mostFiles) {
            throw Replay.INSTANCE;
        }
        for (Map.Entry<String, Run> run : runs.entrySet()) {
            RowFile file = fileFor(run.getKey());
            NoInline.get(() -> {
                rows.write(run.getValue().rows, 0, run.getValue().count, file);
                return file;
            });
            endIfFull(run.getKey(), file);
        }
    }

    /** A column's values mostly come from a dictionary, so the very same object finds its run without a look-up. */
    private void deal(
            int[] rows, int from, int to, @Nullable Object[][] values, Map<String, Run> runs, @Nullable Run[] recent) {
        for (int i = from; i < to; i++) {
            Object only = values.length == 1 && isUsual(values[0][rows[i]]) ? values[0][rows[i]] : null;
            int slot = Objects.hashCode(only) & (RECENT_VALUES - 1);
            Run run = recent[slot];
            if (run == null || only == null || run.value != only) {
                run = runs.computeIfAbsent(directoryOf(values, rows[i]), unused -> new Run());
                run.value = only;
                recent[slot] = run;
            }
            if (run.count == run.rows.length) {
                run.rows = Arrays.copyOf(run.rows, 4 * run.count);
            }
            run.rows[run.count++] = rows[i];
        }
    }

    /** Whether so many rows of a batch may go straight to files. A task's first batch is its own sample. */
    boolean mayTake(int rows) {
        return !files.isEmpty() || (sample == FIRST_SAMPLE && sampled == 0 && rows >= LEAST_BATCH && mostFiles > 0);
    }

    private String directoryOf(@Nullable Object[][] values, int row) {
        try {
            for (int column = 0; column < values.length; column++) {
                take(column, values[column][row]);
            }
            return directory();
        } catch (Failure e) {
            throw Replay.INSTANCE;
        }
    }

    private void take(int column, @Nullable Object value) {
        if (!isUsual(value) || !Objects.equals(value, lastValues[column])) {
            lastNames[column] = spell(column, value);
            lastValues[column] = value;
            lastDirectory = "";
        }
    }

    private String directory() {
        if (lastDirectory.isEmpty()) {
            lastDirectory = lastNames.length == 1 ? lastNames[0] : String.join("", lastNames);
        }
        return lastDirectory;
    }

    /** These cannot change, and are equal only if they are spelled alike. */
    private static boolean isUsual(@Nullable Object value) {
        return value instanceof String
                || value instanceof LocalDate
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Enum<?>;
    }

    private String spell(int column, @Nullable Object value) {
        Map<Object, String> known = spelled.get(column);
        String directory = isUsual(value) ? known.get(value) : null;
        if (directory == null) {
            directory = columns.get(column).directory(value);
            Object held = Binder.unwrap(value);
            if (held != null) {
                kinds.merge(
                        columns.get(column).name(),
                        Objects.requireNonNullElse(Kind.of(held.getClass()), Kind.STRING),
                        DirectoryWriter::common);
            }
            if (known.size() == MOST_SPELLED) {
                known.clear();
            }
            if (isUsual(value)) {
                known.put(value, directory);
            }
        }
        return directory;
    }

    /** Values of several kinds are told apart as text. */
    static Kind common(Kind one, Kind other) {
        return one == other ? one : Kind.STRING;
    }

    private RowFile fileFor(String directory) throws IOException {
        RowFile file = files.get(directory);
        if (file == null) {
            file = NoInline.get(() -> layout.files().open(task, task.allowance() / mostFiles));
            files.put(directory, file);
        }
        return file;
    }

    private void endIfFull(String directory, RowFile file) throws IOException {
        if (file.bytes() >= layout.partBytes()) {
            pieces.add(file.finish(HiveLayout.share(directory)).in(directory));
            files.remove(directory);
            sampled = 0;
        }
    }

    private void endFiles() throws IOException {
        for (Map.Entry<String, RowFile> file : files.entrySet()) {
            pieces.add(file.getValue().finish(HiveLayout.share(file.getKey())).in(file.getKey()));
        }
        files.clear();
    }

    @Override
    public Serializable finish() {
        try {
            endFiles();
            spool.finish();
        } catch (IOException | RuntimeException e) {
            throw layout.files().failure(e);
        }
        return new Piece.Receipt(pieces, null, kinds);
    }

    @Override
    public void abort() {
        files.values().forEach(WriteFailures::discard);
        spool.abort();
    }
}
