package dev.windrow.internal.logical;

import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Step;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says that each key's values are in the order that a sort gave them.
 *
 * @param order that of the sort, or null if a later step has replaced the values that it compares
 */
public record ValueSorting(@Nullable SortOrder order) {
    /** Empty if the values of this keyed node are in no promised order. */
    public static Optional<ValueSorting> of(Node rows) {
        boolean sameValues = true;
        for (Node node = rows; node.keyed() && !node.inputs().isEmpty(); node = node.input()) {
            Operation operation = node.operation();
            if (operation instanceof Operation.SortValues sort) {
                return Optional.of(new ValueSorting(sameValues ? sort.order() : null));
            } else if (operation instanceof Operation.Union) {
                break;
            }
            sameValues &= passesValuesOn(operation);
        }
        return Optional.empty();
    }

    private static boolean passesValuesOn(Operation operation) {
        if (operation instanceof Operation.Transform transform) {
            return transform.step().effect() == Step.Effect.FILTERS;
        } else if (operation instanceof Operation.MapGroups groups) {
            GroupOperation function = groups.function();
            return function instanceof GroupOperation.Take
                    || function instanceof GroupOperation.Drop
                    || (function instanceof GroupOperation.Call call
                            && (call.kind() == GroupOperation.Kind.TAKE_WHILE
                                    || call.kind() == GroupOperation.Kind.DROP_WHILE));
        } else if (operation instanceof Operation.Join join) {
            return switch (join.joiner().kind()) {
                case SEMI, ANTI -> true;
                default -> false;
            };
        }
        return operation instanceof Operation.Arrange || operation instanceof Operation.Cache;
    }
}
