import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import java.util.List;
import java.util.Locale;

/**
 * Prints the pages on which a reader who follows links at random spends most time.
 *
 * <pre>./windrow run examples/PageRank.java examples/data/links.csv</pre>
 */
public class PageRank {
    private static final int ROUNDS = 20;
    private static final double DAMPING = 0.85;

    record Link(String from, String to) {}

    public static void main(String[] args) {
        if (args.length != 1) {
            System.err.println("Usage: PageRank.java LINKS");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            Pipe<Link> links = ctx.read(args[0], Csv.of(Link.class));

            // Every page with its targets, which may be none. The cache keeps the layout, so no round moves it again.
            Keyed<String, List<String>> graph = links.groupBy(Link::from, Link::to)
                    .toList()
                    .outerJoin(links.groupBy(Link::to).count(), (targets, incoming) -> targets.orElse(List.of()))
                    .cache();
            long pages = graph.keys().count();

            Keyed<String, Double> ranks = graph.mapValues(targets -> 1.0 / pages);
            for (int round = 0; round < ROUNDS; round++) {
                Keyed<String, Double> received = shares(graph, ranks).cache();

                // The rank that no link passed on, that of dead ends too, is spread over all pages.
                double passedOn = received.values().aggregate(Aggregators.sumDouble(share -> share));
                double base = (1 - passedOn) / pages;
                ranks = graph.leftJoin(received, (targets, share) -> base + share.orElse(0.0));
            }

            ranks.toPipe()
                    .sort(Ordering.byDescending(Pair::second), Ordering.by(Pair::first))
                    .take(20)
                    .forEach(page -> System.out.printf(Locale.ROOT, "%.4f %s%n", page.second(), page.first()));
        }
    }

    /** What each page gets from the pages that link to it. */
    private static Keyed<String, Double> shares(Keyed<String, List<String>> graph, Keyed<String, Double> ranks) {
        return graph.join(
                        ranks,
                        (targets, rank) -> targets.stream()
                                .map(target -> Pair.of(target, DAMPING * rank / targets.size()))
                                .toList())
                .values()
                .flatMap(shares -> shares)
                .groupBy(Pair::first, Pair::second)
                .reduce(Double::sum);
    }
}
