package dev.windrow.internal.operator.task;

import dev.windrow.internal.flow.Split;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What one unit reads. It is a tree in the shape of the stage's feeds, and each feed takes its own level apart. */
public sealed interface Work extends Serializable {
    static Work nothing() {
        return new Batch(List.of());
    }

    /** A split of a source, with the job's number for that source and the split's place in it. */
    record FromSplit(int source, int index, Split split) implements Work {}

    /** The rows of a part from {@code fromRow} up to {@code toRow}. */
    record FromPart(Exchange exchange, int part, long fromRow, long toRow) implements Work {}

    /** Work with a number that means something to the feed: a union's branch, or the unit's position. */
    record Numbered(long number, Work work) implements Work {}

    /** Several pieces of work, in order. */
    record Batch(List<Work> works) implements Work {}

    /** The same tree with each split and part replaced, for an engine that ships it. */
    default Work mapLeaves(UnaryOperator<Work> change) {
        if (this instanceof Numbered numbered) {
            return new Numbered(numbered.number(), numbered.work().mapLeaves(change));
        }
        if (this instanceof Batch batch) {
            return new Batch(
                    batch.works().stream().map(work -> work.mapLeaves(change)).toList());
        }
        return change.apply(this);
    }

    /** Tells of every part that this reads, so that an engine can fetch them. */
    default void forEachPart(Consumer<FromPart> action) {
        if (this instanceof FromPart part) {
            action.accept(part);
        } else if (this instanceof Numbered numbered) {
            numbered.work().forEachPart(action);
        } else if (this instanceof Batch batch) {
            batch.works().forEach(work -> work.forEachPart(action));
        }
    }
}
