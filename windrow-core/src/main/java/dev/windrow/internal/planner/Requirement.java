package dev.windrow.internal.planner;

import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Step;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What later steps can tell about a node's rows besides which they are. What nobody can tell, the planner may change. */
public enum Requirement {
    /** The exact order of the rows. */
    ORDER,
    /** Their order and units, which the planner may choose, but from the data alone and not from threads or memory. */
    REPEATABLE,
    /** Which unit each row is in. */
    UNITS,
    /** Which partition each row is in. */
    PARTITIONS,
    /** A later step would have to shuffle if a key's rows were not together. */
    GROUPS;

    public static Map<Node, Set<Requirement>> of(LogicalPlan plan, List<Planner.Goal> goals) {
        Map<Node, Set<Requirement>> required = new HashMap<>();
        Set<Node> inOrder = new HashSet<>();
        boolean hasChoices = false;
        for (Node node : plan.nodes()) {
            required.put(node, EnumSet.noneOf(Requirement.class));
            if (node.keyed() && mayBeInOrder(node, inOrder)) {
                inOrder.add(node);
            }
            hasChoices |= node.operation() instanceof Operation.Join
                    || (node.keyed() && node.inputs().isEmpty());
        }
        for (int i = 0; i < goals.size(); i++) {
            Objects.requireNonNull(required.get(plan.roots().get(i)))
                    .addAll(goals.get(i).required());
        }
        for (Node node : plan.consumersFirst()) {
            Set<Requirement> own = Objects.requireNonNull(required.get(node));
            // Which of several equal keys a join gives depends on its method.
            if (node.operation() instanceof Operation.Join && !forbidMachine(own) && node.keysVary()) {
                own.add(REPEATABLE);
            }
            // The first rows that an action takes are no more than the start of what it would collect.
            Set<Requirement> onInputs = node.operation() instanceof Operation.Limit
                            && plan.roots().equals(List.of(node))
                            && own.equals(Set.of(REPEATABLE))
                    ? own
                    : node.operation().accept(new OnInputs(own, inOrder, hasChoices), node);
            for (Node input : node.inputs()) {
                Objects.requireNonNull(required.get(input)).addAll(onInputs);
            }
        }
        return required;
    }

    /** Whether a later step would see it if threads or memory had a say in how these rows are made. */
    public static boolean forbidMachine(Set<Requirement> required) {
        return required.contains(REPEATABLE) || required.contains(ORDER) || required.contains(UNITS);
    }

    /** Whether a later step would see where a sort's ranges end. A write shows its partitions only to other jobs. */
    public static boolean showRanges(Set<Requirement> required) {
        return required.contains(UNITS) || (required.contains(ORDER) && required.contains(PARTITIONS));
    }

    /** Whether a combinable operation on this node's values may have to fold them from the left. */
    private static boolean mayBeInOrder(Node node, Set<Node> earlier) {
        Operation operation = node.operation();
        return operation instanceof Operation.SortValues
                || operation instanceof Operation.MapGroups
                || (operation instanceof Operation.Arrange arrange && arrange.inOrder())
                || operation instanceof Operation.Cached
                || (!(operation instanceof Operation.Aggregate) && !Collections.disjoint(earlier, node.inputs()));
    }

    /** Without a join or a table there is no choice to give up, so no time is spent on looking at functions. */
    private record OnInputs(Set<Requirement> own, Set<Node> inOrder, boolean hasChoices)
            implements Operation.Visitor<Set<Requirement>> {
        private Set<Requirement> with(Requirement... more) {
            Set<Requirement> all = EnumSet.noneOf(Requirement.class);
            all.addAll(own);
            Collections.addAll(all, more);
            return all;
        }

        /** A shuffle by key passes on the order of each key's values, and nothing else. */
        private Set<Requirement> throughShuffle() {
            Set<Requirement> all = with();
            all.retainAll(EnumSet.of(ORDER, REPEATABLE));
            return all;
        }

        private Set<Requirement> grouping(boolean seesOrder) {
            Set<Requirement> all = throughShuffle();
            all.add(GROUPS);
            if (seesOrder) {
                all.add(REPEATABLE);
            }
            return all;
        }

        /** Where rows go in a sort or a deal follows from where they were. */
        private Set<Requirement> byPosition() {
            return own.contains(UNITS) || own.contains(PARTITIONS) ? EnumSet.of(ORDER, UNITS) : throughShuffle();
        }

        @Override
        public Set<Requirement> read(Operation.Read operation, Node node) {
            return own;
        }

        @Override
        public Set<Requirement> transform(Operation.Transform operation, Node node) {
            Set<Requirement> all = operation.step().dependsOnPosition() ? with(ORDER, UNITS) : with();
            if (!operation.keepsKey()) {
                all.remove(GROUPS);
            }
            if (operation.step() instanceof Step.ParallelDo) {
                all.add(REPEATABLE);
            }
            return all;
        }

        @Override
        public Set<Requirement> mapPartitions(Operation.MapPartitions operation, Node node) {
            return with(ORDER, PARTITIONS);
        }

        @Override
        public Set<Requirement> union(Node node) {
            return own;
        }

        @Override
        public Set<Requirement> arrange(Operation.Arrange operation, Node node) {
            return operation.inOrder() ? with(GROUPS) : own;
        }

        @Override
        public Set<Requirement> sortValues(Operation.SortValues operation, Node node) {
            return grouping(false);
        }

        @Override
        public Set<Requirement> aggregate(Operation.Aggregate operation, Node node) {
            Set<Requirement> all = throughShuffle();
            if (!hasChoices
                    || inOrder.contains(node.input())
                    || operation.aggregation().seesOrder()) {
                all.add(REPEATABLE);
            } else if (node.keysVary()) {
                all.add(REPEATABLE);
            } else {
                // Keys leave in the order of their hashes, whichever way they came.
                all.clear();
            }
            return all;
        }

        @Override
        public Set<Requirement> mapGroups(Operation.MapGroups operation, Node node) {
            return operation.function().dependsOnPosition() ? EnumSet.of(ORDER, GROUPS) : grouping(true);
        }

        @Override
        public Set<Requirement> join(Operation.Join operation, Node node) {
            boolean seesOrder = operation.joiner().kind() == Joiner.Kind.COGROUP;
            if (operation.copiesRight()) {
                return seesOrder ? with(REPEATABLE) : own;
            }
            return grouping(seesOrder);
        }

        @Override
        public Set<Requirement> lookup(Operation.Lookup operation, Node node) {
            return own;
        }

        @Override
        public Set<Requirement> sort(Operation.Sort operation, Node node) {
            return byPosition();
        }

        @Override
        public Set<Requirement> limit(Operation.Limit operation, Node node) {
            return with(ORDER);
        }

        @Override
        public Set<Requirement> index(Node node) {
            return with(ORDER);
        }

        @Override
        public Set<Requirement> repartition(Operation.Repartition operation, Node node) {
            if (!operation.deals()) {
                return own;
            }
            return own.contains(ORDER) ? EnumSet.of(ORDER, UNITS) : byPosition();
        }

        @Override
        public Set<Requirement> cache(Operation.Cache operation, Node node) {
            return EnumSet.allOf(Requirement.class);
        }

        @Override
        public Set<Requirement> cached(Operation.Cached operation, Node node) {
            return own;
        }

        @Override
        public Set<Requirement> reverse(Operation.Reverse operation, Node node) {
            return own;
        }
    }
}
