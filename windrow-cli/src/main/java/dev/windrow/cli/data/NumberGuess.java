package dev.windrow.cli.data;

import dev.windrow.internal.format.spelling.PlainValues;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.io.Serializable;
import java.math.BigDecimal;

/** Finds the type that holds all the numbers of a column. */
final class NumberGuess implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MOST_DIGITS = 38;
    private static final int LONG_DIGITS = 18;
    private static final int DOUBLE_BITS = 53;

    /** Amounts of money have no more places, and measurements often do. */
    private static final int MONEY_SCALE = 4;

    private boolean allLongs = true;
    private boolean allDoubles = true;
    private int wholeDigits = 1;
    private int leastScale = Integer.MAX_VALUE;
    private int scale;
    private boolean hugeWholes;

    /** Whether a fraction ends in a zero, as 19.90 does. That of 3.0 does not count, since doubles print so. */
    private boolean padded;

    /** Whether a number has a point or a signed exponent. A code such as 12E3 has neither. */
    private boolean fractions;

    private boolean exponents;

    /** Takes a number, and whether it was written with an exponent and with more than its digits and an E. */
    void add(BigDecimal number, boolean exponent, boolean marked) {
        boolean whole = !exponent && number.scale() <= 0;
        int bits = whole ? number.unscaledValue().bitLength() : 0;
        exponents |= exponent;
        fractions |= !whole && marked;
        padded |= !exponent && number.scale() > 1 && number.stripTrailingZeros().scale() < number.scale();
        hugeWholes |= bits > DOUBLE_BITS;
        allLongs &= whole && bits < Long.SIZE;
        allDoubles = allDoubles && PlainValues.isDouble(number);
        wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
        leastScale = Math.min(leastScale, number.scale());
        scale = Math.max(scale, number.scale());
    }

    /** Takes NaN or an infinity. */
    void addNamed() {
        add(BigDecimal.ZERO, true, true);
        wholeDigits = MOST_DIGITS + 1;
    }

    void add(NumberGuess other) {
        allLongs &= other.allLongs;
        allDoubles &= other.allDoubles;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        leastScale = Math.min(leastScale, other.leastScale);
        scale = Math.max(scale, other.scale);
        hugeWholes |= other.hugeWholes;
        padded |= other.padded;
        fractions |= other.fractions;
        exponents |= other.exponents;
    }

    boolean allDoubles() {
        return allDoubles;
    }

    /** Takes whether the numbers were cells of text, where a very long one is most likely an id. */
    DataType type(Guess.Use use, boolean cells) {
        boolean fits = wholeDigits + scale <= MOST_DIGITS;
        if (allLongs) {
            return DataType.of(Kind.LONG);
        } else if (!fractions && cells && (exponents || use != Guess.Use.TABLE)) {
            return DataType.of(Kind.STRING);
        } else if (allDoubles && !hugeWholes && (!fits || (isMeasured(use) && use != Guess.Use.JSON))) {
            return DataType.of(Kind.DOUBLE);
        } else if (!fits && (cells || !use.isText())) {
            return DataType.of(Kind.STRING);
        } else if (use == Guess.Use.TABLE) {
            return DataType.decimal(MOST_DIGITS, scale);
        }
        // Only a decimal of no declared size tells 1.10 from 1.1 in a binary file.
        boolean ownScales =
                padded && leastScale < scale && scale <= LONG_DIGITS && wholeDigits <= MOST_DIGITS - LONG_DIGITS;
        return use.isText() || ownScales
                ? DataType.of(Kind.DECIMAL)
                : DataType.decimal(wholeDigits + scale <= LONG_DIGITS ? LONG_DIGITS : MOST_DIGITS, scale);
    }

    /** A table's column must also hold what is appended later, so there only cents make a decimal. */
    private boolean isMeasured(Guess.Use use) {
        return use == Guess.Use.TABLE
                ? scale != 2
                : exponents || (scale > MONEY_SCALE && leastScale < scale && !padded);
    }
}
