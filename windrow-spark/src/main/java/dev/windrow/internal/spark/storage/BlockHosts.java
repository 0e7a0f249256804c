package dev.windrow.internal.spark.storage;

import dev.windrow.internal.storage.Storage.ByteRange;
import java.io.IOException;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;

/** Finds the hosts that store what the tasks of one stage read. The name node is asked once for each file. */
public final class BlockHosts {
    /** An object store would answer "localhost", at the cost of a request. */
    private static final Set<String> SCHEMES = Set.of("hdfs", "viewfs");

    /** Small files are strewn over all hosts, so asking about each would only delay the stage. */
    private static final int MOST_RANGES = 4;

    private static final int MOST_HOSTS = 3;

    private final Configuration configuration;
    private final Map<URI, List<Replicas>> files = new HashMap<>();

    private record Replicas(long start, long end, List<String> hosts) {}

    public BlockHosts(Configuration configuration) {
        this.configuration = configuration;
    }

    /** The hosts with the most bytes. Spark likes all of them equally, so one with far fewer than the best is left out. */
    public List<String> of(List<ByteRange> ranges) {
        Map<String, Long> bytes = new TreeMap<>();
        ranges.stream()
                .filter(range -> SCHEMES.contains(range.file().getScheme()))
                .sorted(Comparator.comparingLong(range -> range.start() - range.end()))
                .limit(MOST_RANGES)
                .forEach(range -> count(range, bytes));
        long most = bytes.values().stream().max(Long::compare).orElse(0L);
        return bytes.entrySet().stream()
                .filter(host -> host.getValue() > most / 2)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_HOSTS)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void count(ByteRange range, Map<String, Long> bytes) {
        for (Replicas block : files.computeIfAbsent(range.file(), this::blocks)) {
            long shared = Math.min(block.end(), range.end()) - Math.max(block.start(), range.start());
            if (shared > 0) {
                block.hosts().forEach(host -> bytes.merge(host, shared, Long::sum));
            }
        }
    }

    private List<Replicas> blocks(URI file) {
        Path path = new Path(file);
        try {
            BlockLocation[] found = path.getFileSystem(configuration).getFileBlockLocations(path, 0, Long.MAX_VALUE);
            Replicas[] blocks = new Replicas[found.length];
            for (int i = 0; i < found.length; i++) {
                long start = found[i].getOffset();
                blocks[i] = new Replicas(start, start + found[i].getLength(), List.of(found[i].getHosts()));
            }
            return List.of(blocks);
        } catch (IOException e) {
            // The task that reads the file reports what is wrong with it.
            return List.of();
        }
    }
}
