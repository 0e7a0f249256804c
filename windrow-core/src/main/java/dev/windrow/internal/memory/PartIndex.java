package dev.windrow.internal.memory;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds each part's segments among a store's blocks. Neighbouring parts are indexed together, by the first task that
 * reads one of them, so that no thread has to go through all segments between two stages.
 */
final class PartIndex {
    /** Each stripe has to search every block. */
    private static final int MOST_STRIPES = 64;

    private static final int LEAST_STRIPE_PARTS = 16;

    private final List<Block> blocks;
    private final int stripeParts;
    private final Stripe[] stripes;

    /** @param segments how many each part has */
    PartIndex(List<Block> blocks, int[] segments) {
        this.blocks = blocks;
        this.stripeParts = Math.max(LEAST_STRIPE_PARTS, segments.length / MOST_STRIPES + 1);
        this.stripes = new Stripe[(segments.length + stripeParts - 1) / stripeParts];
        for (int i = 0; i < stripes.length; i++) {
            stripes[i] = new Stripe(i * stripeParts, segments);
        }
    }

    Segments read(int part) {
        return stripes[part / stripeParts].read(part % stripeParts);
    }

    private final class Stripe {
        private final int firstPart;

        /** The segments of its part p are {@code entries[starts[p]]} up to {@code entries[starts[p + 1]]}. */
        private final int[] starts;

        private long @Nullable [] entries;

        Stripe(int firstPart, int[] segments) {
            this.firstPart = firstPart;
            this.starts = new int[Math.min(stripeParts, segments.length - firstPart) + 1];
            for (int part = 1; part < starts.length; part++) {
                starts[part] = starts[part - 1] + segments[firstPart + part - 1];
            }
        }

        synchronized Segments read(int part) {
            if (entries == null) {
                int[] next = Arrays.copyOf(starts, starts.length - 1);
                long[] all = new long[starts[next.length]];
                for (int number = 0; number < blocks.size(); number++) {
                    enter(number, next, all);
                }
                entries = all;
            }
            return new Segments(blocks, entries, starts[part], starts[part + 1]);
        }

        private void enter(int number, int[] next, long[] all) {
            Block block = blocks.get(number);
            for (int segment = firstSegment(block);
                    segment < block.count && block.parts[segment] < firstPart + next.length;
                    segment++) {
                all[next[block.parts[segment] - firstPart]++] = (long) number << 32 | segment;
            }
        }

        /** A part may have several segments in a block, so the JDK's search would not do. */
        private int firstSegment(Block block) {
            int low = 0;
            int high = block.count;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (block.parts[middle] < firstPart) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
