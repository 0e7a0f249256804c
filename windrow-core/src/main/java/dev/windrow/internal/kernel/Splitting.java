package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Separator;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replaces each row by the pieces that {@code String.split} makes of its text, as ranges of the same bytes. */
final class Splitting implements BatchStep {
    /** A batch with more pieces, or a longer text, goes through the function, which holds one row's at a time. */
    private static final int MOST_PIECES = 1 << 18;

    private final Kernel text;
    private final Parameter column;
    private final SeparatorSearch search;
    private final boolean runs;
    private final boolean keepsTrailing;
    private final Utf8Copy copy = new Utf8Copy();
    private final JavaVector pieces = new JavaVector(String.class);
    private int[] origins = {};

    private Splitting(Kernel text, Parameter column, Separator separator, boolean keepsTrailing) {
        this.text = text;
        this.column = column;
        this.search = new SeparatorSearch(separator);
        this.runs = separator.runs();
        this.keepsTrailing = keepsTrailing;
        pieces.form = Form.BYTES;
    }

    /** Adds a {@code flatMap} to a program, if its function is a split. */
    static boolean addTo(BatchProgram program, @Nullable Expression lifted) {
        Expression applied = isSplit(lifted) ? program.apply(lifted, program.value()) : null;
        if (applied == null) {
            return false;
        }
        Expression split = program.check(applied);
        Expression text = split.operands().get(0);
        // Rows that have no text are dropped first, since branches make objects of what they give.
        while (Expressions.unchecked(text) instanceof Conditional choice
                && (isNull(choice.then()) || isNull(choice.otherwise()))) {
            program.filter(isNull(choice.then()) ? Expressions.not(choice.test()) : choice.test());
            text = isNull(choice.then()) ? choice.otherwise() : choice.then();
        }
        Separator separator = Objects.requireNonNull(Separator.of(String.valueOf(constant(split, 1))));
        Parameter column = program.newColumn(String.class);
        program.add(new Splitting(
                program.kernel(text), column, separator, !constant(split, 2).equals(0)));
        program.setRow(program.key(), column);
        return true;
    }

    static boolean isSplit(@Nullable Expression lifted) {
        return lifted != null && Expressions.is(Expressions.unchecked(lifted), Operator.SPLIT);
    }

    private static boolean isNull(Expression text) {
        return Expressions.unchecked(text) instanceof Constant constant && constant.value() == null;
    }

    private static Object constant(Expression split, int operand) {
        return Objects.requireNonNull(((Constant) split.operands().get(operand)).value());
    }

    @Override
    public void apply(LiveBatch batch) {
        Selection selection = batch.selection();
        JavaVector in = copy.of(text.flat(selection), selection);
        int count = 0;
        long bytes = 0;
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            if (!in.isNull(row)) {
                // Rows may share a long text, but each of their pieces may be made a string of its own.
                bytes += in.lengths[row];
                if (bytes > Vectors.MOST_TEXT_BYTES) {
                    throw Replay.INSTANCE;
                }
                int first = count;
                count = split(in.bytes, in.starts[row], in.starts[row] + in.lengths[row], count);
                Arrays.fill(origins, first, count, row);
            }
        }
        batch.expand(origins, count);
        pieces.bytes = in.bytes;
        pieces.size = count;
        batch.set(column, pieces);
    }

    /** Adds the pieces of one text after so many others, and returns how many there are then. */
    private int split(byte[] bytes, int from, int to, int before) {
        if (to - from > MOST_PIECES) {
            throw Replay.INSTANCE;
        }
        int found = search.findCandidates(bytes, from, to);
        if (before + found >= origins.length) {
            grow(before + found + 1);
        }
        int[] starts = pieces.starts;
        int[] lengths = pieces.lengths;
        int count = before;
        int start = from;
        for (int i = 0; i < found; i++) {
            int at = search.candidate(i);
            int width = at < start ? 0 : search.widthAt(bytes, at, to);
            if (width > 0) {
                starts[count] = start;
                lengths[count] = at - start;
                count += runs && at == start && count > before ? 0 : 1;
                start = at + width;
            }
        }
        starts[count] = start;
        lengths[count++] = to - start;
        // A text with no separator is its own piece, even if it is empty.
        while (!keepsTrailing && start > from && count > before && lengths[count - 1] == 0) {
            count--;
        }
        return count;
    }

    private void grow(int needed) {
        if (needed > MOST_PIECES) {
            throw Replay.INSTANCE;
        }
        origins = Arrays.copyOf(origins, Math.min(MOST_PIECES, 2 * needed));
        pieces.starts = Arrays.copyOf(pieces.starts, origins.length);
        pieces.lengths = Arrays.copyOf(pieces.lengths, origins.length);
    }
}
