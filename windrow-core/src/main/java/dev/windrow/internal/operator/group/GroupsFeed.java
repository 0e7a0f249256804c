package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings each key's values together, sorts them if the shape says so, and streams them through functions in turn.
 * Every row of a key must be in one unit of the input.
 *
 * @param pulled whether the input has sorted runs, which are then merged instead of sorted
 */
public record GroupsFeed(
        Feed input, RowShape shape, boolean pulled, List<GroupFunction.Placed> functions, CallSite site)
        implements Feed {
    public GroupsFeed then(GroupFunction function, CallSite place) {
        List<GroupFunction.Placed> longer = new ArrayList<>(functions);
        longer.add(new GroupFunction.Placed(function, place));
        return new GroupsFeed(input, shape, pulled, longer, site);
    }

    @Override
    public Reader open(RowSink out, Worker worker) {
        Grouper grouper = Grouper.open(input, shape, pulled, site, worker);
        GroupRunner[] runners = functions.stream()
                .map(function -> new GroupRunner(function, worker))
                .toArray(GroupRunner[]::new);
        return work -> {
            try {
                Groups groups = grouper.read(work);
                while (groups.nextKey()) {
                    run(runners, groups.key(), groups.values(), out, worker);
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            } finally {
                grouper.clear();
            }
        };
    }

    private static void run(
            GroupRunner[] runners, @Nullable Object key, Iterator<@Nullable Object> group, RowSink out, Worker worker) {
        if (runners.length == 0) {
            GroupRunner.pushAll(key, group, out, worker);
            return;
        }
        Iterator<@Nullable Object> values = group;
        int last = runners.length - 1;
        int pulled = 0;
        // A key whose values are all gone is not shown to the functions after that.
        while (pulled < last && values.hasNext()) {
            values = runners[pulled++].pull(key, values);
        }
        if (values.hasNext()) {
            runners[last].push(key, values, out);
        }
    }
}
