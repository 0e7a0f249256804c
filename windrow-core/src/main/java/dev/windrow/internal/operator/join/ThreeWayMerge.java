package dev.windrow.internal.operator.join;

import dev.windrow.Fn3;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.operator.group.Groups;
import dev.windrow.internal.operator.group.ValueBuffer;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.UnitInput;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs both halves of a {@link ThreeWayCogroup} that are in one stage as one merge, so that no row is sorted twice. */
public final class ThreeWayMerge implements UnitReader {
    private static final int SIDES = 3;

    private final List<Groups.Reader> readers;
    private final ValueBuffer second;
    private final ValueBuffer third;
    private final Matches matches;
    private final CallSite site;

    public ThreeWayMerge(
            List<Groups.Reader> readers,
            ThreeWayCogroup cogroup,
            Function<Joiner, Matches> matches,
            CallSite site,
            Worker worker) {
        ValueBuffer last = new ValueBuffer(worker);
        Fn3<Object, Object, Object, Object> ofTwo = (key, firsts, seconds) ->
                cogroup.function().apply(Casts.as(key), Casts.as(firsts), Casts.as(seconds), Casts.as(last.view()));
        this.readers = readers;
        this.second = new ValueBuffer(worker);
        this.third = last;
        this.matches = matches.apply(new Joiner(Joiner.Kind.COGROUP, ofTwo));
        this.site = site;
    }

    @Override
    public void read(UnitInput input) {
        UnitInput later = side(input, 1);
        try {
            merge(
                    readers.get(0).read(side(input, 0)),
                    readers.get(1).read(side(later, 0)),
                    readers.get(2).read(side(later, 1)));
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        } finally {
            readers.forEach(Groups.Reader::clear);
        }
    }

    private static UnitInput side(UnitInput join, int index) {
        return join instanceof UnitInput.Numbered numbered
                ? ((UnitInput.Sequence) numbered.input()).inputs().get(index)
                : UnitInput.nothing();
    }

    private void merge(Groups... sides) {
        // A bit for each side that has a key left, and for each whose key is the least.
        int open = advance(sides, (1 << SIDES) - 1);
        while (open != 0) {
            int least = least(sides, open);
            buffer((least & 2) == 0 ? null : sides[1], second);
            buffer((least & 4) == 0 ? null : sides[2], third);
            Iterator<?> firsts = (least & 1) == 0 ? Collections.emptyIterator() : sides[0].values();
            matches.cogroup(sides[Integer.numberOfTrailingZeros(least)].key(), firsts, second.view());
            open = (open & ~least) | advance(sides, least);
        }
        second.clear();
        third.clear();
    }

    private static int least(Groups[] sides, int open) {
        int least = Integer.lowestOneBit(open);
        for (int i = Integer.numberOfTrailingZeros(open) + 1; i < SIDES; i++) {
            int order = (open >> i & 1) == 0 ? 1 : sides[i].compareKey(sides[Integer.numberOfTrailingZeros(least)]);
            least = order > 0 ? least : (order == 0 ? least : 0) | 1 << i;
        }
        return least;
    }

    /** Moves some sides on, and returns those of them that have another key. */
    private static int advance(Groups[] sides, int which) {
        int open = 0;
        for (int i = 0; i < SIDES; i++) {
            open |= (which >> i & 1) != 0 && sides[i].nextKey() ? 1 << i : 0;
        }
        return open;
    }

    private static void buffer(@Nullable Groups side, ValueBuffer values) {
        values.clear();
        while (side != null && side.hasRow()) {
            Object value = side.takeValue();
            values.add(value, side.heapBytes(value));
        }
    }
}
