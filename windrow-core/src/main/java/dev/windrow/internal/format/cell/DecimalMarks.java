package dev.windrow.internal.format.cell;

import static dev.windrow.internal.format.cell.BadCell.show;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the numbers in part of a file show of its decimal mark. The parts are put together before the file is judged,
 * so that the verdict does not depend on where it was cut.
 *
 * @param perhapsGrouped the first number like 1.234 that was read as a fraction
 * @param withComma the first number that was read with a decimal comma
 * @param pointLikely whether anything speaks for a decimal point
 */
public record DecimalMarks(
        @Nullable String perhapsGrouped, @Nullable String withComma, boolean pointLikely) implements Serializable {
    /** These and those of a later part. */
    public DecimalMarks plus(DecimalMarks later) {
        return new DecimalMarks(
                perhapsGrouped == null ? later.perhapsGrouped : perhapsGrouped,
                withComma == null ? later.withComma : withComma,
                pointLikely || later.pointLikely);
    }

    /** Why a number that was read as a fraction may not be one, if these are the marks of a whole file. */
    public @Nullable String doubt() {
        if (perhapsGrouped == null) {
            return null;
        }
        if (withComma != null) {
            return show(withComma) + " goes with a decimal comma, so the point in " + show(perhapsGrouped)
                    + " could group thousands. Use one decimal mark throughout.";
        }
        return pointLikely
                ? null
                : "Semicolons often go with a decimal comma, so the point in " + show(perhapsGrouped)
                        + " could group thousands. Write it without grouping its digits.";
    }
}
