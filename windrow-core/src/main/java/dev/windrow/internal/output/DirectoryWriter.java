package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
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

    private final HiveLayout layout;
    private final List<PartitionColumn> columns;
    private final ColumnCheck[] pathChecks;
    private final ColumnCheck[] columnChecks;
    private final TaskScope task;
    private final SpooledRows spooled;
    private final List<Piece> pieces = new ArrayList<>();
    private final SpoolWriter spool;
    private final int mostFiles;

    /** Empty while rows are spooled. */
    private final Map<String, RowFile> files = new HashMap<>();

    private @Nullable DirectoryRuns dealt;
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
        this.spooled = new SpooledRows(layout.files().encoding().binder().schema(), task.newCoder());
        this.spool = new SpoolWriter(layout.files().scratch(), task, spooled, pieces);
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
            sampleAgain();
        }
        if (!files.isEmpty()) {
            file = file == null ? fileFor(directory) : file;
            file.write(row);
            endIfFull(directory, file);
            return;
        }
        spool.add(directory, row);
        addToSample(1);
    }

    private void sampleAgain() throws IOException {
        endFiles();
        sample *= 2;
        sampled = 0;
    }

    private void addToSample(int rows) throws IOException {
        sampled += rows;
        if (sampled >= sample && sampled - rows < sample && spool.directories() <= mostFiles) {
            for (Map.Entry<String, ByteWriter> waiting : spool.takeBack().entrySet()) {
                spooled.start(waiting.getValue().array(), waiting.getValue().position());
                spooled.copyTo(fileFor(waiting.getKey()));
            }
        }
    }

    /** Takes the selected rows with the values of each partition column, or throws {@link Replay} having written none. */
    void write(RowColumns rows, Selection selection, @Nullable Object[][] values) throws IOException {
        DirectoryRuns runs = dealt != null ? dealt : new DirectoryRuns(this::directoryOf);
        dealt = runs;
        runs.deal(selection, values);
        boolean fit = fitFiles(runs.runs);
        if (!fit && !files.isEmpty()) {
            sampleAgain();
        }
        // A task's first batch is its own sample.
        if (files.isEmpty() && !(fit && sample == FIRST_SAMPLE && sampled == 0 && selection.count >= LEAST_BATCH)) {
            rows.write(runs.rows, 0, selection.count, spool.sinkFor(runs.runs));
            addToSample(selection.count);
            return;
        }
        for (DirectoryRuns.Run run : runs.runs) {
            RowFile file = fileFor(run.directory);
            NoInline.get(() -> {
                rows.write(runs.rows, run.start, run.end, file.rows()::writeBatch);
                return file;
            });
            endIfFull(run.directory, file);
        }
    }

    private boolean fitFiles(List<DirectoryRuns.Run> runs) {
        int needed = files.size();
        for (int i = 0; i < runs.size() && needed <= mostFiles; i++) {
            needed += files.containsKey(runs.get(i).directory) ? 0 : 1;
        }
        return needed <= mostFiles;
    }

    private String directoryOf(@Nullable Object[] values) {
        try {
            for (int column = 0; column < values.length; column++) {
                take(column, values[column]);
            }
            return directory();
        } catch (Failure e) {
            throw Replay.INSTANCE;
        }
    }

    private void take(int column, @Nullable Object value) {
        if (!PartitionColumn.isUsual(value) || !Objects.equals(value, lastValues[column])) {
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

    private String spell(int column, @Nullable Object value) {
        Map<Object, String> known = spelled.get(column);
        String directory = PartitionColumn.isUsual(value) ? known.get(value) : null;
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
            if (PartitionColumn.isUsual(value)) {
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
