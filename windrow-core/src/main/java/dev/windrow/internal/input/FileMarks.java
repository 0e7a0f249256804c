package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.cell.DecimalMarks;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A receipt for the decimal marks in one range of a file. */
record FileMarks(String file, DecimalMarks marks) implements Serializable {
    /** Fails if a file's ranges, taken together, leave a number in doubt. Other receipts are passed over. */
    static void judge(List<Serializable> receipts) {
        Map<String, DecimalMarks> files = new LinkedHashMap<>();
        for (Serializable receipt : receipts) {
            if (receipt instanceof FileMarks range) {
                files.merge(range.file, range.marks, DecimalMarks::plus);
            }
        }
        files.forEach((file, marks) -> {
            String doubt = marks.doubt();
            if (doubt != null) {
                throw new Failure(doubt + " Or call decimalPoint() or decimalComma() on the format.").reading(file);
            }
        });
    }
}
