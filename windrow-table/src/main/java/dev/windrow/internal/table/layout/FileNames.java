package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.table.BucketScheme;
import java.util.Collection;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names from which Spark, Hive and Trino take a file's bucket. */
public final class FileNames {
    /**
     * Presto's {@code <query id>_bucket-00003}, which Hive's pattern would take for a bucket numbered by the date, then
     * Hive's and Trino's {@code 000003_0...}, that of transactional tables, and Spark's {@code ..._00003.c000.parquet}.
     */
    private static final Pattern NUMBERED = Pattern.compile(
            "\\d{8}_\\d{6}_\\d{5}_[a-z0-9]{5}_bucket-(\\d{1,9})(?:[-_.].*)?"
                    + "|(?!\\d{8}_\\d{6}_\\d{5}_)(?:(\\d{1,9})_\\d.*|bucket_(\\d{1,9})(?:_\\d+)?|.*_(\\d{1,9})(?:\\..*)?)");

    private static final String COPY = "_copy_";
    private static final Pattern COPIED = Pattern.compile(".*" + COPY + "(\\d{1,9})");

    private final BucketScheme scheme;
    private final long generation;
    private final boolean unique;
    private final UUID writer = new UUID(
            ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());

    /** Names that no earlier commit has used, so that a slow reader cannot take a new file for an old one. Where
     * writers take no lock, Hive's names must be {@code unique} too, and end in a random id as Trino's do. */
    public FileNames(BucketScheme scheme, long generation, boolean unique) {
        this.unique = unique;
        this.scheme = scheme;
        this.generation = generation;
    }

    /** The first generation after this one whose names are not among these, some of which Hive may have given. */
    public static long nextGeneration(long generation, Collection<String> paths) {
        long next = generation + 1;
        for (String path : paths) {
            Matcher copy = COPIED.matcher(path);
            next = copy.matches() ? Math.max(next, Long.parseLong(copy.group(1)) + 1) : next;
        }
        return next;
    }

    public String of(int bucket) {
        return scheme == BucketScheme.SPARK
                ? String.format(Locale.ROOT, "part-00000-%s_%05d.c000.snappy.parquet", writer, bucket)
                : String.format(Locale.ROOT, "%06d_0", bucket)
                        + (unique ? "_" + writer : generation == 0 ? "" : COPY + generation);
    }

    public static boolean isBucketFile(String name) {
        return NUMBERED.matcher(name).matches();
    }

    static int bucketOf(Storage.Entry file) {
        Matcher matcher = NUMBERED.matcher(file.name());
        for (int group = 1; matcher.matches() && group <= matcher.groupCount(); group++) {
            if (matcher.group(group) != null) {
                return Integer.parseInt(matcher.group(group));
            }
        }
        throw new Failure(
                Locations.display(file.location())
                        + " has no bucket number in its name, as 000003_0 and part-00000-x_00003.parquet have. If the files are not bucketed, read them with Parquet.of and write a table.");
    }
}
