package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.operator.join.AsOfMatcher;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Joiner;
import java.util.List;

/**
 * Lets ranks and as-of joins compare the bytes that their rows were sorted by, where calling the order's functions again
 * could have no effect. The values then need not carry what only those functions read.
 */
record CompareSortKeys(LogicalPlan plan, Functions functions) {
    static LogicalPlan apply(LogicalPlan plan, Functions functions) {
        return plan.has(Operation.SortValues.class)
                ? plan.rewrite(new CompareSortKeys(plan, functions)::rewrite)
                : plan;
    }

    private Node rewrite(Node node, List<Node> inputs) {
        if (node.operation() instanceof Operation.MapGroups groups
                && groups.function() instanceof GroupOperation.Windowed windowed
                && windowed.order() != null
                && isPure(windowed.order())) {
            Need window = ArgumentNeeds.of(functions, windowed.function(), 1, Need.WHOLE);
            boolean ranks = window.isWhole() || window.names().contains(FieldPath.RANKS);
            if (!ranks || sortsItsInputs(node)) {
                GroupOperation plain = new GroupOperation.Windowed(windowed.function(), null, ranks);
                return new Node(new Operation.MapGroups(plain), inputs, node.site());
            }
        } else if (node.operation() instanceof Operation.Join join
                && join.joiner().function() instanceof AsOfMatcher asOf
                && hasTimesOfOneType(asOf)
                && sortsItsInputs(node)) {
            Joiner joiner = new Joiner(Joiner.Kind.COGROUP, asOf.usingSortKeys());
            return new Node(new Operation.Join(joiner, false), inputs, node.site());
        }
        return node.withInputs(inputs);
    }

    private boolean isPure(SortOrder order) {
        boolean pure = order.onBytes();
        for (SortOrder.Part part : order.parts()) {
            pure &= part.isWhole() || !functions.of(part.keyFn()).isOpaque();
        }
        return pure;
    }

    /** Times of two types are an error, which bytes would not show. */
    private boolean hasTimesOfOneType(AsOfMatcher asOf) {
        Expression left = functions.expression(asOf.leftTime());
        Expression right = functions.expression(asOf.rightTime());
        if (left == null || right == null) {
            return false;
        }
        Class<?> type = Expressions.unchecked(left).type();
        return type == Expressions.unchecked(right).type() && Values.isValue(type) && type != Enum.class;
    }

    /** Whether the node's own operator does the sorting, and so meets the rows with their sort keys. */
    private boolean sortsItsInputs(Node node) {
        boolean all = true;
        for (Node input : node.inputs()) {
            all &= input.operation() instanceof Operation.SortValues
                    && plan.consumers(input) == 1
                    && !plan.roots().contains(input);
        }
        return all;
    }
}
