import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.MinHash;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds documents that share most of their wording, without comparing every pair.
 *
 * <pre>./windrow run examples/NearDuplicates.java examples/data/notices</pre>
 */
public class NearDuplicates {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
    private static final int WORDS_IN_A_SHINGLE = 3;
    private static final int HASHES = 128;
    /** With four hashes in a band, a pair of similarity 0.6 meets 99 times in 100, and one of 0.1 three times in 1,000. */
    private static final int BANDS = 32;

    private static final double LEAST_SIMILARITY = 0.6;

    record Document(String name, MinHash signature) {}

    record Match(String first, String second, double similarity) {}

    public static void main(String[] args) {
        if (args.length != 1) {
            System.err.println("Usage: NearDuplicates.java DOCUMENTS");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            Grouped<Long, Document> byBand = ctx.wholeTextFiles(args[0])
                    .groupBy(Pair::first, Pair::second)
                    .flatMapValues(NearDuplicates::shingles)
                    .aggregate(Aggregators.minHash(HASHES, 1))
                    .flatMap((name, signature) -> signature.bands(BANDS).stream()
                            .map(band -> Pair.of(band, new Document(name, signature)))
                            .toList())
                    .groupBy(Pair::first, Pair::second)
                    .regroup();

            // Only documents that agree on a whole band are compared. A pair may meet in several.
            try (Stream<Match> matches = byBand
                    .join(
                            byBand,
                            (a, b) ->
                                    new Match(a.name(), b.name(), a.signature().similarity(b.signature())))
                    .values()
                    .filter(match ->
                            match.first().compareTo(match.second()) < 0 && match.similarity() >= LEAST_SIMILARITY)
                    .distinct()
                    .sort(Ordering.byDescending(Match::similarity), Ordering.natural())
                    .stream()) {
                matches.forEach(match -> System.out.printf(
                        Locale.ROOT, "%.2f  %s  %s%n", match.similarity(), match.first(), match.second()));
            }
        }
    }

    /** Each run of three words. A shorter text is one shingle. */
    private static List<String> shingles(String text) {
        List<String> words = WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
        List<String> shingles = new ArrayList<>();
        for (int end = Math.min(WORDS_IN_A_SHINGLE, words.size()); end > 0 && end <= words.size(); end++) {
            shingles.add(String.join(" ", words.subList(Math.max(0, end - WORDS_IN_A_SHINGLE), end)));
        }
        return shingles;
    }
}
