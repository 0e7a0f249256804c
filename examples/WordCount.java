import dev.windrow.Context;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Prints the commonest words in text files. A path is a file, a directory or a glob.
 *
 * <pre>./windrow run examples/WordCount.java examples/data/text</pre>
 */
public class WordCount {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+(['’]\\p{L}+)?");

    public static void main(String[] args) {
        if (args.length == 0) {
            System.err.println("Usage: WordCount.java PATH...");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            List<Pair<String, Long>> commonest = ctx.union(
                            Stream.of(args).map(ctx::textFile).toList())
                    .flatMapStream(line -> WORD.matcher(line).results().map(MatchResult::group))
                    .groupBy(word -> word.toLowerCase(Locale.ROOT))
                    .count()
                    .toPipe()
                    .sort(Ordering.byDescending(Pair::second), Ordering.by(Pair::first))
                    .take(20);

            commonest.forEach(word -> System.out.printf("%7d %s%n", word.second(), word.first()));
        }
    }
}
