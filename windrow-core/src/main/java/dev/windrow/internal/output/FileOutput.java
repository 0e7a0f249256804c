package dev.windrow.internal.output;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One job's writing of a {@link FileTarget}: it turns the winning attempts' pieces into parts and commits them. */
record FileOutput(JobScope job, Commit commit, Layout layout, Commit.Shape shape, String extension)
        implements PendingOutput {
    private record Part(String directory, int partition) {}

    private static final int PART_DIGITS = 5;

    @Override
    public Writers writers() {
        return layout;
    }

    @Override
    public void prepare(List<Serializable> receipts, int partitions) throws IOException {
        List<Commit.Staged> staged = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<List<Piece>> toAssemble = new ArrayList<>();
        parts(receipts, partitions).forEach((part, pieces) -> {
            String name = name(part, partitions);
            if (layout.flat() && pieces.size() == 1) {
                staged.add(new Commit.Staged(name, pieces.get(0).file()));
            } else {
                names.add(name);
                toAssemble.add(pieces);
            }
        });
        List<URI> files = Batches.runAll(job, "join the pieces of the output", toAssemble, layout::assemble);
        for (int i = 0; i < files.size(); i++) {
            staged.add(new Commit.Staged(names.get(i), files.get(i)));
        }
        commit.prepare(staged);
    }

    @Override
    public void publish() throws IOException {
        commit.publish();
    }

    @Override
    public void abort() {
        commit.abort();
    }

    private Map<Part, List<Piece>> parts(List<Serializable> receipts, int partitions) {
        Map<Part, List<Piece>> parts = new LinkedHashMap<>();
        int required = shape == Commit.Shape.FILE ? 1 : layout.flat() ? partitions : 0;
        for (int partition = 0; partition < required; partition++) {
            parts.put(new Part("", partition), new ArrayList<>());
        }
        for (Serializable receipt : receipts) {
            for (Piece piece : ((Piece.Receipt) receipt).pieces()) {
                parts.computeIfAbsent(new Part(piece.directory(), piece.partition()), part -> new ArrayList<>())
                        .add(piece);
            }
        }
        return parts;
    }

    /** All numbers of one output have the same width, so that path order is partition order. */
    private String name(Part part, int partitions) {
        if (shape == Commit.Shape.FILE) {
            return "";
        }
        String number = Integer.toString(part.partition());
        int width = Math.max(PART_DIGITS, Integer.toString(partitions - 1).length());
        return part.directory() + "part-" + "0".repeat(width - number.length()) + number + extension;
    }
}
