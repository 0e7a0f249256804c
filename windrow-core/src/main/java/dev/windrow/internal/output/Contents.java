package dev.windrow.internal.output;

import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a directory holds, sorted by whether an overwrite may delete it. Paths are relative to the directory.
 *
 * @param parts the data files that are to be replaced
 * @param markers what writers leave beside parts, and what goes with them
 * @param hidden other things that readers skip
 * @param foreign other things that readers would take for part of the output
 */
record Contents(List<String> parts, List<String> markers, List<String> hidden, List<String> foreign) {
    private static final String CODEC =
            "(?:\\.(?:gz|bz2|xz|zst|zstd|snappy|lz4|lz4raw|lz4hadoop|lzo|br|brotli|deflate|zlib|zstandard|bzip2))?";

    /** The names that we, Spark and Hadoop give to parts. A copy such as {@code part-00000.csv.bak} has none of them. */
    private static final String PART = "part-(?:[mr]-)?\\d{5,}"
            + "(?:-\\p{XDigit}{16}|-(?:tid-\\d+-)?\\p{XDigit}{8}-[-\\p{XDigit}]{27}(?:-\\d+)*(?:[-.]c\\d{3,})?)?"
            + CODEC + "(?:\\.(?:csv|tsv|txt|json|jsonl|parquet|avro|orc|xml)|%s)?" + CODEC;

    /** A part whose name has no job's id, so that it might be a converted or compressed copy of another. */
    private static final Pattern NUMBERED = Pattern.compile("part-\\d+((?:\\..*)?)");

    private static final String CHECKSUM = ".crc";
    private static final Set<String> SUMMARIES = Set.of(PartList.MARKER, "_metadata", "_common_metadata");

    /** Tells by its path whether a file is a job's part, in a common format or the one with this extension. */
    static Predicate<String> jobParts(String extension) {
        Pattern part = Pattern.compile(PART.replace("%s", Pattern.quote(extension)));
        return path -> part.matcher(lastName(path)).matches();
    }

    /** Looks through a directory and the {@code name=value} directories below it. What has gone holds nothing. */
    static Contents of(Storage storage, URI directory, Predicate<String> isPart, Predicate<String> pending)
            throws IOException {
        URI root = CommittedFiles.root(storage, directory).orElse(directory);
        return root.equals(directory)
                ? of(storage, directory, isPart, Optional.empty(), "", pending)
                : of(
                        storage,
                        directory,
                        isPart,
                        OutputRecord.read(storage, root),
                        Locations.relative(root, directory) + "/",
                        pending);
    }

    /** The same, given the record above the directory and the way from there. */
    static Contents of(
            Storage storage,
            URI directory,
            Predicate<String> isPart,
            Optional<OutputRecord> above,
            String way,
            Predicate<String> pending)
            throws IOException {
        Contents contents = new Contents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        contents.add(storage, directory, "", isPart, listed(isPart, above, way::concat), pending);
        return contents;
    }

    /** Hadoop's checksum of a file, which lies beside it. */
    static URI checksum(URI file) {
        return Locations.sibling(file, "." + Locations.name(file) + CHECKSUM);
    }

    static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** All that an overwrite deletes. */
    List<String> replaced() {
        List<String> paths = new ArrayList<>(parts);
        paths.addAll(markers);
        return paths;
    }

    /** Where a list says which parts are ours, a name like theirs is not enough. */
    private static Predicate<String> listed(
            Predicate<String> named, Optional<OutputRecord> record, UnaryOperator<String> inList) {
        if (record.isEmpty()) {
            return named;
        }
        return named.and(path -> {
            OutputRecord.Part part = record.get().parts().get(inList.apply(path));
            String name = lastName(path);
            // No list names what a dead writer of ours moved into place, or what Spark added to a plain directory.
            return (part != null && part.generation() >= 0)
                    || (record.get().open()
                            ? !NUMBERED.matcher(name).matches()
                            : !PartList.writerOf(name).isEmpty());
        });
    }

    /**
     * The nearest marker decides what is a part, as it does for readers. Parts that are pending say nothing of the
     * directory's layout, and the result is whether there are others.
     */
    private boolean add(
            Storage storage,
            URI directory,
            String prefix,
            Predicate<String> named,
            Predicate<String> above,
            Predicate<String> pending)
            throws IOException {
        List<Storage.Entry> children = CommittedFiles.children(storage, directory);
        Predicate<String> isPart = !CommittedFiles.hasMarker(children)
                ? above
                : listed(named, OutputRecord.read(storage, directory), path -> path.substring(prefix.length()));
        boolean flat = false;
        SortedMap<String, String> endings = new TreeMap<>();
        SortedMap<String, String> columns = new TreeMap<>();
        for (Storage.Entry child : children) {
            String name = child.name();
            String path = prefix + name;
            if (StagingArea.isArea(name)) {
                continue;
            }
            if (!child.directory() && isPart.test(path)) {
                parts.add(path);
                flat |= !CommittedFiles.isHidden(name) && !pending.test(path);
                Matcher numbered = NUMBERED.matcher(name);
                if (numbered.matches()) {
                    endings.put(numbered.group(1), path);
                }
            } else if (!child.directory() && isMarker(prefix, name, isPart)) {
                markers.add(path);
            } else if (CommittedFiles.isHidden(name) || name.endsWith("_$folder$")) {
                hidden.add(path);
            } else if (CommittedFiles.isPartition(storage, child)) {
                if (add(storage, child.location(), path + "/", named, isPart, pending)) {
                    columns.put(name.substring(0, name.indexOf('=')), path);
                }
            } else {
                foreign.add(path);
            }
        }
        // One job fills a directory with parts of one kind, or with the values of one column.
        if (endings.size() > 1) {
            foreign.addAll(endings.values());
        }
        foreign.addAll(latecomers(children, prefix));
        if (columns.size() > (flat ? 0 : 1)) {
            foreign.addAll(columns.values());
        }
        return flat || !columns.isEmpty();
    }

    /** Files named like parts that came after the job had finished, and that do not go on with its numbers. */
    private static List<String> latecomers(List<Storage.Entry> children, String prefix) {
        long finished = Long.MAX_VALUE;
        List<Storage.Entry> numbered = new ArrayList<>();
        for (Storage.Entry child : children) {
            if (child.name().equals(PartList.MARKER)) {
                finished = child.modifiedMillis();
            } else if (NUMBERED.matcher(child.name()).matches()) {
                numbered.add(child);
            }
        }
        BigInteger count = BigInteger.valueOf(numbered.size());
        List<String> late = new ArrayList<>();
        for (Storage.Entry file : numbered) {
            BigInteger number = new BigInteger(file.name().split("[-.]", -1)[1]);
            if (file.modifiedMillis() > finished && number.compareTo(count) >= 0) {
                late.add(prefix + file.name());
            }
        }
        return late;
    }

    private static boolean isMarker(String prefix, String name, Predicate<String> isPart) {
        if (name.startsWith(".") && name.endsWith(CHECKSUM) && name.length() > CHECKSUM.length()) {
            String checked = name.substring(1, name.length() - CHECKSUM.length());
            return SUMMARIES.contains(checked) || isPart.test(prefix + checked);
        }
        return SUMMARIES.contains(name);
    }
}
