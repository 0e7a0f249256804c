package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Drives a target on one thread over any storage, running every task twice as a cluster may. */
record Rig(Storage storage) implements JobScope, TaskScope {
    private static final Codecs CODECS = CodecRegistry.standard();

    /** Writes the rows as two partitions, the first of them from two tasks. */
    void write(FileTarget target, List<String> rows) throws IOException {
        PendingOutput output = target.begin(this);
        try {
            prepare(output, rows);
            output.publish();
        } catch (IOException | RuntimeException e) {
            output.abort();
            throw e;
        }
    }

    void writeInOneTask(Target target, List<?> rows) throws IOException {
        PendingOutput output = target.begin(this);
        try {
            PendingOutput.TaskWriter writer = output.writers().open(this);
            rows.forEach(row -> writer.accept(null, row));
            output.prepare(List.of(writer.finish()), 1);
            output.publish();
        } finally {
            output.abort();
        }
    }

    void prepare(PendingOutput output, List<String> rows) throws IOException {
        List<Serializable> receipts = new ArrayList<>();
        attempt(output, 0, "from an attempt that lost");
        for (int i = 0; i < rows.size(); i++) {
            receipts.add(attempt(output, i < 2 ? 0 : 1, rows.get(i)));
        }
        output.prepare(receipts, 2);
    }

    private Serializable attempt(PendingOutput output, int partition, String row) throws IOException {
        PendingOutput.TaskWriter writer = output.writers().open(this);
        try {
            writer.partition(partition);
            writer.accept(null, row);
            return writer.finish();
        } catch (IOException | RuntimeException e) {
            writer.abort();
            throw e;
        }
    }

    /** The lines that a reader gets, or nothing if the path is missing or unfinished. */
    Optional<List<String>> read(Path path) throws IOException {
        CommittedFiles files = new CommittedFiles(storage);
        try {
            Optional<Storage.Entry> entry = files.status(storage.resolve(path.toString()));
            return entry.isEmpty() ? Optional.empty() : Optional.of(lines(files, entry.get()));
        } catch (Failure e) {
            if (e.getMessage().contains("is unfinished output")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private List<String> lines(CommittedFiles files, Storage.Entry entry) throws IOException {
        URI location = entry.location();
        if (!entry.directory()) {
            try (InputStream in = storage.open(location, 0)) {
                return new String(in.readAllBytes(), UTF_8).lines().toList();
            }
        }
        List<Storage.Entry> children = new ArrayList<>(files.list(location));
        CommittedFiles.checkFinished(location, children);
        children.sort(Comparator.comparing(Storage.Entry::name));
        List<String> lines = new ArrayList<>();
        for (Storage.Entry child : children) {
            if (!CommittedFiles.isHidden(child.name())) {
                lines.addAll(lines(files, child));
            }
        }
        return lines;
    }

    /** Every path below a directory, without the writers' ids in part names. */
    static List<String> tree(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.skip(1)
                    .map(path -> directory
                            .relativize(path)
                            .toString()
                            .replaceAll("-\\p{XDigit}{16}|_[-\\p{XDigit}]{36}", ""))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public <R extends Serializable> List<R> runAll(String description, List<? extends Call<R>> calls) {
        List<R> results = new ArrayList<>();
        for (Call<R> call : calls) {
            try {
                call.run(this);
                results.add(call.run(this));
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }
        return results;
    }

    @Override
    public Coder newCoder() {
        return CODECS.newCoder();
    }

    @Override
    public long allowance() {
        return 1 << 20;
    }

    @Override
    public void checkCancelled() {}
}
