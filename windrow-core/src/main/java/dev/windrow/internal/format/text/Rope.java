package dev.windrow.internal.format.text;

import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Text in short pieces. A collector moves those freely, whereas a few huge strings can leave no gap for one more. */
public final class Rope {
    public static final Rope EMPTY = new Rope(List.of());

    private final List<String> pieces;

    /** Where each piece starts, and then the length. */
    private final int[] starts;

    public Rope(List<String> pieces) {
        this.pieces = new ArrayList<>(pieces);
        this.pieces.removeAll(List.of(""));
        this.starts = new int[this.pieces.size() + 1];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + this.pieces.get(i - 1).length();
        }
    }

    public int length() {
        return starts[pieces.size()];
    }

    public boolean startsWith(String prefix, int from) {
        int to = from + prefix.length();
        return to <= length() && String.join("", pieces(from, to)).equals(prefix);
    }

    /** A range as a new list, which shares the pieces that lie wholly within it. */
    public List<String> pieces(int from, int to) {
        List<String> range = new ArrayList<>();
        int found = Arrays.binarySearch(starts, from);
        for (int i = found >= 0 ? found : -found - 2; starts[i] < to; i++) {
            range.add(pieces.get(i).substring(Math.max(from - starts[i], 0), Math.min(to, starts[i + 1]) - starts[i]));
        }
        return range;
    }

    public Reader reader(int from) {
        return new Reader() {
            private int position = from;

            @Override
            public int read(char[] into, int offset, int most) {
                if (position == length()) {
                    return -1;
                }
                int count = Math.min(most, length() - position);
                String.join("", pieces(position, position + count)).getChars(0, count, into, offset);
                position += count;
                return count;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public String toString() {
        return String.join("", pieces);
    }
}
