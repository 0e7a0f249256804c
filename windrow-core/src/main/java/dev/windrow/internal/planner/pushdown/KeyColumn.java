package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.stage.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The column of a scan that later steps make the key, so that a join can tell the scan which keys it has.
 *
 * @param throwing keeps the rows on which those steps may throw, which must be read whatever their keys
 */
public record KeyColumn(List<String> path, ScanFilter throwing) {
    /** Null unless the records are plain, every step is lifted, and the key is the value of one column. */
    public static @Nullable KeyColumn of(Operation.Read read, List<Step.Placed> steps, Codecs codecs) {
        if (steps.isEmpty() || !(steps.get(0).step() instanceof Step.Call first && first.lifted() != null)) {
            return null;
        }
        Functions functions = new Functions(codecs);
        Class<?> rowClass = functions.plainRows(read);
        if (rowClass == null) {
            return null;
        }
        Node scan = new Node(read, List.of(), steps.get(0).site());
        Node last = scan;
        for (Step.Placed placed : steps) {
            last = last.then(placed.step(), placed.site());
        }
        // With no row passing the end, only those that throw are wanted.
        last = last.then(Step.Call.hint(Step.Kind.FILTER, Expressions.FALSE, false), last.site());
        RowsWanted wanted = new RowsWanted(new LogicalPlan(List.of(last)), functions);
        ScanFilter throwing = ScanFilters.of(wanted.of(scan, rowClass, Expressions.TRUE));
        Expression key = wanted.finalKey();
        List<String> path = key == null || !Values.isValue(key.type()) ? null : ScanFilters.column(key);
        return path == null || throwing.keepsAll() ? null : new KeyColumn(path, throwing);
    }
}
