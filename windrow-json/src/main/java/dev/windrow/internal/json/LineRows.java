package dev.windrow.internal.json;

import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.LineNumbers;
import dev.windrow.internal.format.text.LineRange;
import dev.windrow.internal.format.text.LineReader;
import dev.windrow.internal.format.text.Lines;
import dev.windrow.internal.format.tree.BadValue;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** One row on each line that is not blank. Each line has a parser of its own, so a bad one spoils no other. */
final class LineRows implements JsonRows {
    private final JsonFactory factory = Jackson.newFactory();
    private final LineNumbers numbers;
    private final Lines lines;
    private char[] characters = new char[256];
    private String line = "";
    private int column;

    LineRows(InputFile file, LineRange range, LineReader numbering) throws IOException {
        this.numbers = new LineNumbers(file, range.start(), numbering.linesBefore());
        this.lines = new Lines(file, range);
    }

    @Override
    public @Nullable Object next(Visitor visitor) throws IOException, BadValue {
        column = 0;
        for (String next = lines.next(); next != null; next = lines.next()) {
            line = next;
            String problem = lines.problem();
            if (problem != null) {
                throw new BadValue(problem);
            }
            Object row = parse(visitor);
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private @Nullable Object parse(Visitor visitor) throws BadValue {
        if (characters.length < line.length()) {
            characters = new char[Math.max(line.length(), 2 * characters.length)];
        }
        // Files that were put end to end keep their byte-order marks.
        int from = line.startsWith("\uFEFF") ? 1 : 0;
        line.getChars(from, line.length(), characters, 0);
        try (JsonParser in = factory.createParser(ObjectReadContext.empty(), characters, 0, line.length() - from)) {
            try {
                if (in.nextToken() == null) {
                    return null;
                }
                Object row = visitor.visit(in);
                if (in.nextToken() != null) {
                    throw new BadValue("More follows the object. Put each object on a line of its own.");
                }
                return row;
            } catch (BadValue e) {
                column = in.currentTokenLocation().getColumnNr();
                throw e;
            } catch (JacksonException e) {
                column = in.currentLocation().getColumnNr();
                throw new BadValue(Jackson.explain(e, "Each line must be one whole object."));
            }
        }
    }

    @Override
    public String place() {
        return numbers.place(lines.number()) + (column > 0 ? ", column " + column : "");
    }

    @Override
    public String text() {
        return line;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
