package dev.windrow.internal.physical;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An operator with alternatives. The driver settles it when it has the sizes, and runs only what the winner needs. */
public sealed interface Choice extends PhysicalOperator {
    /** The nodes that alternatives need, besides the choice's inputs. */
    List<PhysicalNode> candidates();

    /** The alternative that {@code explain()} prints for the node of this choice. */
    PhysicalNode usual(PhysicalNode node);

    /** The other alternatives, in words. */
    List<String> others();

    @Override
    default <R> R accept(Visitor<R> visitor, PhysicalNode node) {
        return visitor.choice(this, node);
    }

    /** Something to ask of a node's rows. */
    enum Condition {
        /** Each key's rows are in one unit, as a join leaves them unless it copies a side or spreads a hot key. */
        PLACED,
        /** They are blocks as they stand. */
        STORED,
        /** They are too few for a sort to be worth spreading. */
        SMALL,
        /** One thread finds the first of them sooner than the stages that would spread a sort. */
        MODEST,
        /** They pass more than {@link #MOST_OPERATORS} that need memory. */
        CROWDED;

        /** With more in one stage, their shares of memory become useless. */
        public static final int MOST_OPERATORS = 8;
    }

    /** One of two nodes, by a condition on the input. */
    record Either(Condition condition, PhysicalNode then, PhysicalNode otherwise) implements Choice {
        @Override
        public List<PhysicalNode> candidates() {
            return List.of(then, otherwise);
        }

        @Override
        public PhysicalNode usual(PhysicalNode node) {
            return condition == Condition.PLACED ? then : otherwise;
        }

        @Override
        public List<String> others() {
            return switch (condition) {
                case PLACED -> List.of("the rows move first if a join has copied a side or spread a hot key");
                case STORED -> List.of();
                case SMALL, MODEST -> List.of("that stage is left out if there are few rows");
                case CROWDED -> List.of("the stage ends here if too many of its operators need memory");
            };
        }
    }

    /** An input of a join or a union: as it comes, with each key's rows together, and in blocks. These may be one node. */
    record Side(PhysicalNode rows, PhysicalNode placed, PhysicalNode stored) {
        private static List<PhysicalNode> candidates(List<Side> sides) {
            List<PhysicalNode> all = new ArrayList<>();
            for (Side side : sides) {
                all.add(side.placed);
                all.add(side.stored);
            }
            return all;
        }
    }

    /** A join that is merged, unless one of the methods that it may use turns out better. Its sides are stored once placed. */
    record OpenJoin(PhysicalOperator.PartJoin merge, Side left, Side right, Set<Freedom> freedoms) implements Choice {
        /** What no later step would notice. */
        public enum Freedom {
            COPY_LEFT,
            COPY_RIGHT,
            HASH,
            SPREAD,

            /** Dropping, before it is shuffled, a row that the other side has no key for. */
            FILTER
        }

        public PhysicalNode copying(PhysicalNode node, PhysicalNode copied, boolean copiedIsLeft) {
            return node.settledAs(
                    new CopyJoin(merge.joiner(), copiedIsLeft, true),
                    List.of((copiedIsLeft ? right : left).rows(), copied));
        }

        public PhysicalNode byParts(PhysicalNode node, List<PhysicalNode> sides, JoinMethod method, boolean spread) {
            return node.settledAs(
                    new PartJoin(merge.joiner(), method, merge.left(), merge.right(), spread, merge.limits()), sides);
        }

        @Override
        public List<PhysicalNode> candidates() {
            return Side.candidates(List.of(left, right));
        }

        @Override
        public PhysicalNode usual(PhysicalNode node) {
            return node.settledAs(merge, List.of(left.placed(), right.placed()));
        }

        @Override
        public List<String> others() {
            List<String> others = new ArrayList<>();
            if (freedoms.contains(Freedom.COPY_LEFT) || freedoms.contains(Freedom.COPY_RIGHT)) {
                others.add("both sides are shuffled, unless one turns out small enough to copy");
            }
            if (freedoms.contains(Freedom.FILTER)) {
                others.add("the smaller side's keys may drop rows of the other before they move");
            }
            if (freedoms.contains(Freedom.HASH)) {
                others.add("it hashes each part of a side instead, if they are measured and fit");
            }
            if (freedoms.contains(Freedom.SPREAD)) {
                others.add("a hot key is spread over tasks");
            }
            return others;
        }
    }

    /**
     * A union of what joins gave. If it {@code mayZip} and any branch is placed, it places the others and zips them.
     * Else it stores those branches whose copied sides would take it past {@code copyBytes}.
     */
    record OpenUnion(List<Side> branches, boolean mayZip, long copyBytes) implements Choice {
        public PhysicalNode zipped(PhysicalNode node) {
            return node.settledAs(
                    new Union(true), branches.stream().map(Side::placed).toList());
        }

        public PhysicalNode concatenated(PhysicalNode node, List<PhysicalNode> inputs) {
            return node.settledAs(new Union(false), inputs);
        }

        @Override
        public List<PhysicalNode> candidates() {
            return Side.candidates(branches);
        }

        @Override
        public PhysicalNode usual(PhysicalNode node) {
            return mayZip ? zipped(node) : concatenated(node, node.inputs());
        }

        @Override
        public List<String> others() {
            return List.of(
                    mayZip
                            ? "no input moves if no join has left its keys in their places"
                            : "an input is kept first if the sides that the joins copy would not fit together");
        }
    }
}
