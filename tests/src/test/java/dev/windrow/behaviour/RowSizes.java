package dev.windrow.behaviour;

import dev.windrow.Context;
import dev.windrow.Pipe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Inputs that are larger than the heap, and whose size cannot be told from their first rows or from a sample. */
enum RowSizes {
    /** Every row is as large as rows may be. */
    LARGEST,
    LARGEST_TEXT,
    /** As large, but of many small objects. */
    LARGEST_LISTS,
    /** Small rows that fill the budget, with a few of the largest among them. */
    RARELY_LARGEST,
    /** Small rows, and at the end of each unit some that just miss filling a region of G1. */
    LARGE_LAST,
    /** Objects of about fifty times their encoding. */
    SWOLLEN;

    record Row(long id, Object payload) {}

    long count(long heap, int threads) {
        return switch (this) {
            case LARGEST, LARGEST_TEXT, LARGEST_LISTS -> 5L * threads + 1;
            case RARELY_LARGEST -> heap / 2000;
            case LARGE_LAST -> 8 * 3000;
            case SWOLLEN -> heap / 200_000;
        };
    }

    /** Rows with the ids from 0. One of the largest for each thread is just under a quarter of the heap. */
    Pipe<Row> rows(Context ctx, long heap, int threads) {
        int largest = (int) (heap / 4 / threads / 16 * 15);
        long count = count(heap, threads);
        return ctx.range(count).map(id -> new Row(id, payload(id, count, largest, heap)));
    }

    private Object payload(long id, long count, int largest, long heap) {
        return switch (this) {
            case LARGEST -> new byte[largest];
            case LARGEST_TEXT -> "w".repeat(largest);
            case LARGEST_LISTS -> pieces(largest / 1024);
            case RARELY_LARGEST -> new byte[id % (count / 9) == count / 10 ? largest : 1000];
            case LARGE_LAST -> new byte[id % 3000 < 3000 - heap / 4_000_000 ? 10 : 550_000];
            case SWOLLEN -> sets(1500);
        };
    }

    private static List<byte[]> pieces(int count) {
        List<byte[]> pieces = new ArrayList<>();
        while (pieces.size() < count) {
            pieces.add(new byte[1000]);
        }
        return pieces;
    }

    private static List<Set<Boolean>> sets(int count) {
        List<Set<Boolean>> sets = new ArrayList<>();
        while (sets.size() < count) {
            sets.add(new HashSet<>(Set.of(true)));
        }
        return sets;
    }
}
