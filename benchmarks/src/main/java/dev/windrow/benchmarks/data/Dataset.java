package dev.windrow.benchmarks.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** An input file. Its size follows from the number of event rows, and its contents from a fixed seed. */
public enum Dataset {
    EVENTS("events.csv", "time BIGINT, buyer BIGINT, product STRING, amount BIGINT"),
    SKEWED_EVENTS("skewed-events.csv", EVENTS.declarations),
    USERS("users.csv", "id BIGINT, country STRING"),
    VISITS("visits.csv", "millis BIGINT, url STRING"),
    WORDS("words.txt", "line STRING");

    private final String fileName;
    private final String declarations;

    Dataset(String fileName, String declarations) {
        this.fileName = fileName;
        this.declarations = declarations;
    }

    /** Tells a CSV file's rows from its header: every row starts with a number. */
    public static boolean isRow(String line) {
        return line.charAt(0) <= '9';
    }

    public Path in(Path directory) {
        return directory.resolve(fileName);
    }

    public String extension() {
        return fileName.substring(fileName.indexOf('.') + 1);
    }

    public String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Column> columns() {
        return Column.parseAll(declarations);
    }
}
