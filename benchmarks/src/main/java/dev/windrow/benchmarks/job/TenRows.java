package dev.windrow.benchmarks.job;

import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.data.User;
import java.util.List;
import java.util.stream.LongStream;

/** The input of {@link Job#WARM}, which sums amounts by buyer and joins the sums to the buyers' countries. */
public final class TenRows {
    public static final List<Event> EVENTS = LongStream.range(0, 10)
            .mapToObj(i -> new Event(i, i % 3, "rake", 10 + i))
            .toList();
    public static final List<User> USERS = List.of(new User(0, "north"), new User(1, "south"), new User(2, "west"));

    private TenRows() {}
}
