package dev.windrow.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A {@code _SUCCESS} that lists paths: a writer's journal, or version 1 of an {@link OutputRecord}. It is a first line,
 * one line for each relative path, escaped as in a URI, and an empty line.
 */
public final class PartList {
    public static final String MARKER = "_SUCCESS";

    /** The version follows it. */
    static final String HEADING = "windrow parts ";

    private PartList() {}

    public static void write(Collection<String> parts, OutputStream out) throws IOException {
        out.write((HEADING + "1\n").getBytes(UTF_8));
        for (String part : parts) {
            out.write((Locations.escape(part) + "\n").getBytes(UTF_8));
        }
        out.write('\n');
    }

    static Optional<NavigableSet<String>> read(Storage storage, URI directory) throws IOException {
        String[] lines = lines(storage, storage.status(Locations.child(directory, MARKER)));
        NavigableSet<String> paths = new TreeSet<>();
        for (int i = 1; i < lines.length; i++) {
            paths.add(Locations.unescape(lines[i]));
        }
        return lines.length == 0 ? Optional.empty() : Optional.of(paths);
    }

    /** The version and the lines after it. There are none unless the marker is ours. */
    static String[] lines(Storage storage, Optional<Storage.Entry> marker) throws IOException {
        if (marker.isEmpty() || marker.get().directory() || marker.get().size() == 0) {
            return new String[0];
        }
        try (InputStream in = storage.open(marker.get().location(), 0)) {
            if (!Arrays.equals(in.readNBytes(HEADING.length()), HEADING.getBytes(UTF_8))) {
                return new String[0];
            }
            String text = new String(in.readAllBytes(), UTF_8);
            if (!text.endsWith("\n\n")) {
                throw new Failure(Locations.display(marker.get().location()) + " is cut off. Write the output again.");
            }
            String[] lines = text.split("\n", -1);
            return Arrays.copyOf(lines, lines.length - 2);
        }
    }

    /** The id of the Windrow job that wrote a part in place, which is in its name. Otherwise it is empty. */
    public static String writerOf(String name) {
        int dash = name.startsWith("part-") ? name.indexOf('-', "part-".length()) : -1;
        boolean tagged = dash > 0
                && name.indexOf('.') == dash + 17
                && Tagged.NAME.matcher(name).matches();
        return tagged ? name.substring(dash + 1, dash + 17) : "";
    }

    /** A class of its own, so that plain names need no pattern. */
    private static final class Tagged {
        static final Pattern NAME = Pattern.compile("part-\\d+-\\p{XDigit}{16}\\..*");
    }
}
