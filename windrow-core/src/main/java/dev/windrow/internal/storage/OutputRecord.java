package dev.windrow.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A {@code _SUCCESS} that lists the parts of its directory, so that replacing it commits them. Version 1 is a
 * {@link PartList}. In version 2, names and paths are escaped as in a URI:
 *
 * <pre>
 * windrow parts 2
 * generation N
 * open                       if it is
 * column KIND NAME
 * run ID
 * part GENERATION SIZE PATH
 *                            an empty line
 * </pre>
 *
 * @param generation grows with each commit
 * @param open whether this is a plain directory, from which other programs may also remove or replace parts
 * @param columns those that agree with their directories in the parts that have a size, each with its kind. For
 *     a directory at or above the record, which might be renamed, see {@link #pinned}.
 * @param runs the ids of the appends so far, each after the path that was appended to
 * @param parts by their relative paths
 */
public record OutputRecord(
        long generation,
        boolean open,
        Map<String, String> columns,
        NavigableSet<String> runs,
        NavigableMap<String, Part> parts) {
    /**
     * What is known of one file.
     *
     * @param generation that of the commit that wrote it. It is 0 if the file was there before the record, and -1 if
     *     another program has added it since.
     * @param size tells it from a file that has taken its name. It is -1 unless the record's columns hold for it.
     */
    public record Part(long generation, long size) {
        public static final Part FOUND = new Part(0, -1);
        public static final Part FOREIGN = new Part(-1, -1);
    }

    public static OutputRecord empty(boolean open) {
        return new OutputRecord(0, open, new TreeMap<>(), new TreeSet<>(), new TreeMap<>());
    }

    /** A copy to be changed, of the generation after this. */
    public OutputRecord next() {
        return new OutputRecord(
                generation + 1, open, new TreeMap<>(columns), new TreeSet<>(runs), new TreeMap<>(parts));
    }

    /** A view of the parts in a directory, at any depth. Its path is empty or ends in a slash. */
    public NavigableMap<String, Part> below(String directory) {
        return directory.isEmpty()
                ? parts
                : parts.subMap(
                        directory, true, directory.substring(0, directory.length() - 1) + (char) ('/' + 1), false);
    }

    /** Whether files that other programs put among the parts count too. Version 1 stands for its parts alone. */
    public boolean admitsOthers() {
        return open || generation > 0;
    }

    /** The name in {@link #columns} of one that agrees with a directory only while that keeps this value. */
    public static String pinned(String column, String directoryColumn, String value) {
        return column + "/" + directoryColumn + "=" + value;
    }

    /** Whether this file is one for which {@link #columns} hold. */
    public boolean vouchesFor(String path, long size) {
        return parts.getOrDefault(path, Part.FOUND).size == size;
    }

    public void write(OutputStream out) throws IOException {
        line(out, PartList.HEADING + 2);
        line(out, "generation " + generation);
        if (open) {
            line(out, "open");
        }
        for (Map.Entry<String, String> column : columns.entrySet()) {
            line(out, "column " + column.getValue() + " " + Locations.escape(column.getKey()));
        }
        for (String run : runs) {
            line(out, "run " + Locations.escape(run));
        }
        for (Map.Entry<String, Part> entry : parts.entrySet()) {
            Part part = entry.getValue();
            line(out, "part " + part.generation + " " + part.size + " " + Locations.escape(entry.getKey()));
        }
        line(out, "");
    }

    private static void line(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
        out.write('\n');
    }

    /** The record of a directory. Nothing if it has no marker, or an empty one, or another tool's. */
    public static Optional<OutputRecord> read(Storage storage, URI directory) throws IOException {
        return read(storage, storage.status(Locations.child(directory, PartList.MARKER)));
    }

    static Optional<OutputRecord> read(Storage storage, Optional<Storage.Entry> marker) throws IOException {
        String[] lines = PartList.lines(storage, marker);
        if (lines.length == 0) {
            return Optional.empty();
        }
        String name = Locations.display(marker.orElseThrow().location());
        if (!lines[0].equals("1") && !lines[0].equals("2")) {
            throw new Failure(name + " has a version that this release cannot read. Use a newer Windrow.");
        }
        try {
            return Optional.of(parse(lines));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Failure(
                    name + " is damaged. Restore it, or empty it to take all the files beside it for data.", e);
        }
    }

    private static OutputRecord parse(String[] lines) {
        OutputRecord found = empty(false);
        long generation = 0;
        boolean open = false;
        for (int i = 1; i < lines.length; i++) {
            if (lines[0].equals("1")) {
                found.parts.put(Locations.unescape(lines[i]), Part.FOUND);
                continue;
            }
            String[] words = lines[i].split(" ", -1);
            switch (words[0]) {
                case "generation" -> generation = Long.parseLong(words[1]);
                case "open" -> open = true;
                case "column" -> found.columns.put(Locations.unescape(words[2]), words[1]);
                case "run" -> found.runs.add(Locations.unescape(words[1]));
                case "part" ->
                    found.parts.put(
                            Locations.unescape(words[3]), new Part(Long.parseLong(words[1]), Long.parseLong(words[2])));
                default -> throw new IllegalArgumentException("Line " + (i + 1) + " is of no known kind.");
            }
        }
        return new OutputRecord(generation, open, found.columns, found.runs, found.parts);
    }
}
