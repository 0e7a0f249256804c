package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Reads one of several feeds. Its work is numbered with the branch, or is a batch of such work. */
public record UnionFeed(List<Feed> branches) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        return new Branches(branch -> branches.get(branch).open(out, worker));
    }

    @Override
    public Reader openEncoded(RowShape shape, EncodedSink out, CallSite site, Worker worker) {
        return new Branches(branch -> branches.get(branch).openEncoded(shape, out, site, worker));
    }

    @Override
    public int sortedRuns() {
        long total = 0;
        for (Feed branch : branches) {
            int runs = branch.sortedRuns();
            if (runs == 0) {
                return 0;
            }
            total += runs;
        }
        return (int) Math.min(total, Integer.MAX_VALUE);
    }

    @Override
    public void pull(Work work, Worker worker, Consumer<KeyedRows> runs) {
        if (work instanceof Work.Batch batch) {
            batch.works().forEach(each -> pull(each, worker, runs));
        } else if (work instanceof Work.Numbered numbered) {
            branches.get((int) numbered.number()).pull(numbered.work(), worker, runs);
        }
    }

    /** Keeps only the current branch open, so that a thousand branches need the memory of one. */
    private static final class Branches implements Reader {
        private final IntFunction<Reader> opener;
        private long openBranch = -1;
        private Reader reader = work -> {};

        Branches(IntFunction<Reader> opener) {
            this.opener = opener;
        }

        @Override
        public void read(Work work) {
            if (work instanceof Work.Batch batch) {
                batch.works().forEach(this::read);
            } else if (work instanceof Work.Numbered numbered) {
                if (numbered.number() != openBranch) {
                    reader = opener.apply((int) numbered.number());
                    openBranch = numbered.number();
                }
                reader.read(numbered.work());
            }
        }
    }
}
