package dev.windrow.internal.output;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.output.Piece.Group;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One job's writing of a {@link FileTarget}: it turns the winning attempts' pieces into parts and commits them. */
record FileOutput(JobScope job, Commit commit, Layout layout, Commit.Shape shape, String extension)
        implements PendingOutput {
    private static final int PART_DIGITS = 5;

    @Override
    public Writers writers() {
        return layout;
    }

    @Override
    public void prepare(List<Serializable> receipts, int partitions) throws IOException {
        List<Commit.Staged> staged = new ArrayList<>();
        List<Group> groups = new ArrayList<>();
        List<List<Piece>> toAssemble = new ArrayList<>();
        groups(receipts, partitions).forEach((group, pieces) -> {
            if (layout.flat() && pieces.size() == 1) {
                staged.add(
                        new Commit.Staged(name(group, partitions), pieces.get(0).file()));
            } else {
                groups.add(group);
                toAssemble.add(pieces);
            }
        });
        List<List<Layout.Part>> made =
                Batches.runAll(job, "join the pieces of the output", toAssemble, layout::assemble);
        for (int i = 0; i < made.size(); i++) {
            for (Layout.Part part : made.get(i)) {
                staged.add(new Commit.Staged(part.directory() + name(groups.get(i), partitions), part.file()));
            }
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

    private Map<Group, List<Piece>> groups(List<Serializable> receipts, int partitions) {
        Map<Group, List<Piece>> groups = new LinkedHashMap<>();
        int required = shape == Commit.Shape.FILE ? 1 : layout.flat() ? partitions : 0;
        for (int partition = 0; partition < required; partition++) {
            groups.put(new Group(partition, 0), new ArrayList<>());
        }
        for (Serializable receipt : receipts) {
            for (Piece piece : ((Piece.Receipt) receipt).pieces()) {
                groups.computeIfAbsent(piece.group(), group -> new ArrayList<>())
                        .add(piece);
            }
        }
        return groups;
    }

    /** All numbers of one output have the same width, so that path order is partition order. */
    private String name(Group group, int partitions) {
        if (shape == Commit.Shape.FILE) {
            return "";
        }
        String number = Integer.toString(group.partition());
        int width = Math.max(PART_DIGITS, Integer.toString(partitions - 1).length());
        return "part-" + "0".repeat(width - number.length()) + number + extension;
    }
}
