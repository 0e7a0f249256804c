package dev.windrow.internal.aggregation.number;

import dev.windrow.internal.aggregation.Containers;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.VectorAccumulators;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every number, and interpolates between those at the wanted ranks. A number is kept as a word whose signed order
 * is that of the doubles. A partial result is a count and those words.
 */
public final class ExactQuantiles extends Containers<ExactQuantiles.Numbers> implements VectorAccumulators {
    private static final int CHUNK_WORDS = 4096;
    private static final int DIGITS = 1 << Byte.SIZE;

    private final List<Double> fractions;
    private final @Nullable Overflow overflow;
    private long spilled;

    /** Keeps the words of one slot that outgrow the heap. */
    public interface Overflow {
        /** How much a slot may hold. */
        long mostBytes();

        void add(long[] words);

        /** Reads all that was added, any number of times. */
        void forEach(Consumer<long[]> reader);

        void clear();
    }

    /** The words of one slot, of which the first are in order. */
    static final class Numbers {
        long[] words = new long[4];
        int size;
        int sorted;
    }

    /** The overflow serves only where no table weighs the slots, and so only one of them is in use. */
    public ExactQuantiles(List<Double> fractions, Coder coder, @Nullable Overflow overflow) {
        super(coder);
        this.fractions = fractions;
        this.overflow = overflow;
    }

    @Override
    protected Numbers create() {
        return new Numbers();
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        if (value == null) {
            throw Arithmetic.nullNumber(null);
        }
        append(get(slot), word(((Number) value).doubleValue()));
    }

    @Override
    public void addAll(SlotRows rows, JavaVector numbers) {
        boolean whole = numbers.type == Long.class;
        for (int i = 0; i < rows.count; i++) {
            int row = rows.rows[i];
            long bits = numbers.longs[row];
            append(get(rows.slots[row]), word(whole ? (double) bits : Double.longBitsToDouble(bits)));
        }
    }

    private static long word(double number) {
        return flipNegative(Double.doubleToLongBits(number));
    }

    /** Turns a double's bits into its word, and back. */
    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private void append(Numbers numbers, long word) {
        if (numbers.size == numbers.words.length) {
            makeRoom(numbers);
        }
        numbers.words[numbers.size++] = word;
    }

    private void makeRoom(Numbers numbers) {
        Meter shared = meter();
        if (shared == null && overflow != null && 2 * heapBytesOf(numbers) > overflow.mostBytes()) {
            spill(numbers, overflow);
            return;
        }
        if (shared != null) {
            shared.addScattered((long) Long.BYTES * numbers.size);
        }
        numbers.words = Arrays.copyOf(numbers.words, Math.multiplyExact(2, numbers.size));
    }

    private void spill(Numbers numbers, Overflow target) {
        for (int from = 0; from < numbers.size; from += CHUNK_WORDS) {
            target.add(Arrays.copyOfRange(numbers.words, from, Math.min(numbers.size, from + CHUNK_WORDS)));
        }
        spilled += numbers.size;
        numbers.size = 0;
    }

    @Override
    public void write(int slot, ByteWriter out) {
        Numbers numbers = take(slot);
        out.writeSize(numbers.size);
        int bytes = Math.multiplyExact(Long.BYTES, numbers.size);
        asWords(out.reserve(bytes), out.position(), numbers.size).put(numbers.words, 0, numbers.size);
        out.position(out.position() + bytes);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        Numbers numbers = get(slot);
        int count = partial.readSize();
        LongBuffer words = asWords(partial.array(), partial.position(), count);
        while (words.hasRemaining()) {
            if (numbers.size == numbers.words.length) {
                makeRoom(numbers);
            }
            int fitting = Math.min(words.remaining(), numbers.words.length - numbers.size);
            words.get(numbers.words, numbers.size, fitting);
            numbers.size += fitting;
        }
        partial.skip(Long.BYTES * count);
    }

    private static LongBuffer asWords(byte[] bytes, int offset, int count) {
        return ByteBuffer.wrap(bytes, offset, Long.BYTES * count)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
    }

    @Override
    public Object finish(int slot) {
        Numbers numbers = take(slot);
        if (overflow == null || spilled == 0) {
            QuickSelect.place(numbers.words, numbers.size, ranks(numbers.size));
            return atRanks(numbers);
        }
        spill(numbers, overflow);
        long count = spilled;
        spilled = 0;
        long[] found = select(ranks(count), overflow);
        overflow.clear();
        return interpolate(count, found);
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        Numbers numbers = get(slot);
        long[] words = numbers.words;
        int last = numbers.size - 1;
        if (numbers.sorted == last) {
            long word = words[last];
            int match = Arrays.binarySearch(words, 0, last, word);
            int place = match < 0 ? ~match : match;
            System.arraycopy(words, place, words, place + 1, last - place);
            words[place] = word;
        } else if (numbers.sorted < last) {
            Arrays.sort(words, 0, numbers.size);
        }
        numbers.sorted = numbers.size;
        return atRanks(numbers);
    }

    /** The words at the wanted ranks must be where a sort would put them. */
    private List<Double> atRanks(Numbers numbers) {
        if (numbers.size == 0) {
            return Collections.nCopies(fractions.size(), Double.NaN);
        }
        long[] found = ranks(numbers.size);
        for (int i = 0; i < found.length; i++) {
            found[i] = numbers.words[(int) found[i]];
        }
        return interpolate(numbers.size, found);
    }

    /** For each fraction, the ranks from 0 below and above it. */
    private long[] ranks(long count) {
        long[] ranks = new long[2 * fractions.size()];
        for (int i = 0; i < fractions.size(); i++) {
            double position = fractions.get(i) * (double) (count - 1);
            ranks[2 * i] = (long) position;
            ranks[2 * i + 1] = (long) Math.ceil(position);
        }
        return ranks;
    }

    private List<Double> interpolate(long count, long[] found) {
        Double[] results = new Double[fractions.size()];
        for (int i = 0; i < results.length; i++) {
            double low = Double.longBitsToDouble(flipNegative(found[2 * i]));
            double high = Double.longBitsToDouble(flipNegative(found[2 * i + 1]));
            double share = (fractions.get(i) * (double) (count - 1)) % 1;
            if (found[2 * i] == found[2 * i + 1]) {
                results[i] = low;
            } else {
                results[i] =
                        Double.isFinite(high - low) ? low + share * (high - low) : low * (1 - share) + high * share;
            }
        }
        return List.of(results);
    }

    /** A radix selection: each pass over the words settles one more byte of the word at each rank. It uses up the ranks. */
    private static long[] select(long[] ranks, Overflow source) {
        long[] found = new long[ranks.length];
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            long[] prefixes = Arrays.stream(found).distinct().sorted().toArray();
            long[][] counts = countDigits(prefixes, shift, source);
            for (int i = 0; i < ranks.length; i++) {
                long[] ofDigit = counts[Arrays.binarySearch(prefixes, found[i])];
                int digit = 0;
                while (ranks[i] >= ofDigit[digit]) {
                    ranks[i] -= ofDigit[digit++];
                }
                found[i] = (found[i] << Byte.SIZE) | digit;
            }
        }
        Arrays.setAll(found, i -> found[i] ^ Long.MIN_VALUE);
        return found;
    }

    /** For each prefix, how often each byte follows it in the words, which are taken as unsigned. */
    private static long[][] countDigits(long[] prefixes, int shift, Overflow source) {
        long[][] counts = new long[prefixes.length][DIGITS];
        source.forEach(words -> {
            for (long word : words) {
                long head = (word ^ Long.MIN_VALUE) >>> shift;
                int prefix = Arrays.binarySearch(prefixes, head >>> Byte.SIZE);
                if (prefix >= 0) {
                    counts[prefix][(int) head & (DIGITS - 1)]++;
                }
            }
        });
        return counts;
    }

    @Override
    protected long heapBytesOf(Numbers numbers) {
        return 40 + (long) Long.BYTES * numbers.words.length;
    }
}
