package dev.windrow.internal.planner;

import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import dev.windrow.internal.plan.Plan;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What later steps can tell about a node's rows besides which they are. What nobody can tell, the planner may change. */
enum Demand {
    /** The exact order of the rows. */
    ORDER,
    /** Which unit each row is in. */
    UNITS,
    /** Which partition each row is in. */
    PARTITIONS,
    /** A later step would have to shuffle if a key's rows were not together. */
    GROUPS;

    static Map<Node, Set<Demand>> of(Plan plan, List<Set<Demand>> ofRoots) {
        Map<Node, Set<Demand>> demands = new HashMap<>();
        for (Node node : plan.nodes()) {
            demands.put(node, EnumSet.noneOf(Demand.class));
        }
        for (int i = 0; i < ofRoots.size(); i++) {
            Objects.requireNonNull(demands.get(plan.roots().get(i))).addAll(ofRoots.get(i));
        }
        for (Node node : plan.consumersFirst()) {
            Set<Demand> own = Objects.requireNonNull(demands.get(node));
            Set<Demand> onInputs = node.operation().accept(new OnInputs(own), node);
            for (Node input : node.inputs()) {
                Objects.requireNonNull(demands.get(input)).addAll(onInputs);
            }
        }
        return demands;
    }

    private record OnInputs(Set<Demand> own) implements Operation.Visitor<Set<Demand>> {
        private Set<Demand> with(Demand... more) {
            Set<Demand> all = EnumSet.noneOf(Demand.class);
            all.addAll(own);
            Collections.addAll(all, more);
            return all;
        }

        /** A shuffle by key passes on the order of each key's values, and nothing else. */
        private Set<Demand> throughShuffle() {
            return own.contains(ORDER) ? EnumSet.of(ORDER) : EnumSet.noneOf(Demand.class);
        }

        private Set<Demand> grouping() {
            Set<Demand> all = throughShuffle();
            all.add(GROUPS);
            return all;
        }

        /** Where rows go in a sort or a deal follows from where they were. */
        private Set<Demand> byPosition() {
            return own.contains(UNITS) || own.contains(PARTITIONS) ? EnumSet.of(ORDER, UNITS) : throughShuffle();
        }

        @Override
        public Set<Demand> read(Operation.Read operation, Node node) {
            return own;
        }

        @Override
        public Set<Demand> transform(Operation.Transform operation, Node node) {
            Set<Demand> all = operation.step().dependsOnPosition() ? with(ORDER, UNITS) : with();
            if (!operation.keepsKey()) {
                all.remove(GROUPS);
            }
            return all;
        }

        @Override
        public Set<Demand> mapPartitions(Operation.MapPartitions operation, Node node) {
            return with(ORDER, PARTITIONS);
        }

        @Override
        public Set<Demand> union(Node node) {
            return own;
        }

        @Override
        public Set<Demand> arrange(Operation.Arrange operation, Node node) {
            return operation.inOrder() ? with(GROUPS) : own;
        }

        @Override
        public Set<Demand> sortValues(Operation.SortValues operation, Node node) {
            return grouping();
        }

        @Override
        public Set<Demand> aggregate(Operation.Aggregate operation, Node node) {
            return throughShuffle();
        }

        @Override
        public Set<Demand> mapGroups(Operation.MapGroups operation, Node node) {
            return operation.function().dependsOnPosition() ? EnumSet.of(ORDER, GROUPS) : grouping();
        }

        @Override
        public Set<Demand> join(Operation.Join operation, Node node) {
            return operation.copiesRight() ? own : grouping();
        }

        @Override
        public Set<Demand> lookup(Operation.Lookup operation, Node node) {
            return own;
        }

        @Override
        public Set<Demand> sort(Operation.Sort operation, Node node) {
            return byPosition();
        }

        @Override
        public Set<Demand> limit(Operation.Limit operation, Node node) {
            return with(ORDER);
        }

        @Override
        public Set<Demand> index(Node node) {
            return with(ORDER);
        }

        @Override
        public Set<Demand> repartition(Operation.Repartition operation, Node node) {
            if (!operation.deals()) {
                return own;
            }
            return own.contains(ORDER) ? EnumSet.of(ORDER, UNITS) : byPosition();
        }

        @Override
        public Set<Demand> cache(Operation.Cache operation, Node node) {
            return EnumSet.allOf(Demand.class);
        }
    }
}
