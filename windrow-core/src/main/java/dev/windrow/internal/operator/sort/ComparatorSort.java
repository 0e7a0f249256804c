package dev.windrow.internal.operator.sort;

import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts the offsets of encoded rows, stably, by a user's comparator of their values. It decodes them through {@code row}. */
@SuppressWarnings("ArrayRecordComponent")
record ComparatorSort(byte[] bytes, int[] offsets, EncodedRow row, ValueOrder order, Worker worker) {
    /** Sorts as many rows at a time as fit when decoded, and merges those pieces in pairs. */
    void sort(int from, int to) {
        int first = sortPiece(from, to);
        if (first == to) {
            return;
        }
        List<Integer> edges = new ArrayList<>(List.of(from, first));
        for (int edge = first; edge < to; ) {
            edge = sortPiece(edge, to);
            edges.add(edge);
        }
        int pieces = edges.size() - 1;
        for (int width = 1; width < pieces; width *= 2) {
            for (int left = 0; left + width < pieces; left += 2 * width) {
                mergePieces(edges.get(left), edges.get(left + width), edges.get(Math.min(pieces, left + 2 * width)));
            }
        }
    }

    /** Returns where the piece ends. */
    private int sortPiece(int from, int to) {
        record Decoded(@Nullable Object value, int offset) {}
        Decoded[] rows = new Decoded[to - from];
        int decoded = 0;
        for (long room = worker.allowance(); room > 0 && decoded < rows.length; decoded++) {
            Object value = valueAt(offsets[from + decoded]);
            rows[decoded] = new Decoded(value, offsets[from + decoded]);
            room -= order.weigh(value);
        }
        try {
            Arrays.sort(rows, 0, decoded, (left, right) -> order.compareObjects(left.value(), right.value()));
        } catch (IllegalArgumentException e) {
            throw order.blame(e);
        }
        for (int i = 0; i < decoded; i++) {
            offsets[from + i] = rows[i].offset();
        }
        return from + decoded;
    }

    private void mergePieces(int from, int middle, int to) {
        int[] lefts = Arrays.copyOfRange(offsets, from, middle);
        int right = middle;
        int target = from;
        Object rightValue = valueAt(offsets[right]);
        for (int left : lefts) {
            worker.checkCancelled();
            Object leftValue = right < to ? valueAt(left) : null;
            while (right < to && order.compareObjects(rightValue, leftValue) < 0) {
                offsets[target++] = offsets[right++];
                rightValue = right < to ? valueAt(offsets[right]) : null;
            }
            offsets[target++] = left;
        }
    }

    private @Nullable Object valueAt(int offset) {
        row.parse(bytes, offset);
        return row.value();
    }
}
