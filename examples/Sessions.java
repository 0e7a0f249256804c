import dev.windrow.Context;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Cuts each user's page views into sessions, which end after half an hour of silence.
 *
 * <pre>./windrow run examples/Sessions.java examples/data/events.csv</pre>
 */
public class Sessions {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);

    record Event(Instant time, long user, String page) {}

    record Session(long user, Instant start, List<String> pages) {}

    public static void main(String[] args) {
        if (args.length != 1) {
            System.err.println("Usage: Sessions.java EVENTS");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            // The engine sorts each user's events, on disk if need be. Only one session at a time is a list.
            Pipe<Session> sessions = ctx.read(args[0], Csv.of(Event.class))
                    .groupBy(Event::user)
                    .sortBy(Event::time)
                    .splitWhen((previous, next) ->
                            next.time().isAfter(previous.time().plus(LONGEST_PAUSE)))
                    .map((user, events) -> new Session(
                            user,
                            events.get(0).time(),
                            events.stream().map(Event::page).toList()))
                    .sort(Ordering.by(Session::user), Ordering.by(Session::start));

            try (Stream<Session> stream = sessions.stream()) {
                stream.forEach(session -> System.out.printf(
                        "user %d at %s: %s%n", session.user(), session.start(), String.join(" > ", session.pages())));
            }
        }
    }
}
