package dev.windrow.internal.json;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.text.Lines;
import dev.windrow.internal.format.text.Rope;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The objects on each line. A line that is just one good object is read from its bytes. On any other, each object gets a
 * parser that ends with the line, so a bad line spoils no other.
 */
final class LineRows implements JsonRows {
    private final JsonBytes bytes = new JsonBytes(false);
    private final BatchReader source;

    /** Whether {@link #text} may be asked for, as it is for rejects. */
    private final boolean keepsText;

    private @Nullable JsonFactory factory;
    private @Nullable Batch lines;
    private int line = -1;

    /** The line, if it was left to Jackson. */
    private Rope text = Rope.EMPTY;

    private char @Nullable [] characters;

    /** Where in that the next object starts, or its end. */
    private int position;

    // For each row: its line in the batch, its range in that line, and the column of its fault or 0.
    private final int[] lineOf = new int[MOST_ROWS];
    private final int[] starts = new int[MOST_ROWS];
    private final int[] ends = new int[MOST_ROWS];
    private final int[] columns = new int[MOST_ROWS];

    LineRows(BatchReader source, boolean keepsText) {
        this.keepsText = keepsText;
        this.source = source;
    }

    @Override
    public boolean next(Visitor visitor, int row) throws IOException, BadValue {
        while (true) {
            boolean fresh = position >= text.length();
            if (fresh && !nextLine(row)) {
                return false;
            }
            lineOf[row] = line;
            starts[row] = 0;
            ends[row] = Integer.MAX_VALUE;
            columns[row] = 0;
            BadValue[] undecodable = Objects.requireNonNull(lines).rejected();
            BadValue problem = undecodable == null ? null : undecodable[line];
            if (fresh && problem == null && lines.isLoaded(0) && scan(visitor, lines.column(0))) {
                return true;
            } else if (fresh) {
                text = lines.isLoaded(0) ? new Rope(List.of(source.text(line))) : ((Lines) source).longLine(keepsText);
                characters = null;
                // Files that were put end to end keep their byte-order marks.
                position = text.startsWith("\uFEFF", 0) ? 1 : 0;
            }
            starts[row] = position;
            position = text.length();
            if (problem != null) {
                throw problem;
            } else if (starts[row] < position && parseAlone(visitor, starts[row], row)) {
                // Later steps need the room for their own copies of a long row.
                text = position == text.length() ? Rope.EMPTY : text;
                return true;
            }
        }
    }

    private boolean nextLine(int row) throws IOException {
        if (lines == null || line + 1 >= lines.size()) {
            if (row > 0) {
                return false;
            }
            text = Rope.EMPTY;
            characters = null;
            lines = NoInline.get(() -> Optional.ofNullable(source.next())).orElse(null);
            line = -1;
        }
        line++;
        return lines != null;
    }

    private boolean scan(Visitor visitor, Vector column) {
        bytes.start(column.bytes, column.starts[line]);
        try {
            visitor.scan(bytes);
            bytes.peek();
            return bytes.at == column.starts[line] + column.lengths[line];
        } catch (BadValue e) {
            // Jackson will say what is wrong, if anything, and where.
            return false;
        }
    }

    private boolean parseAlone(Visitor visitor, int from, int row) throws BadValue {
        factory = factory == null ? Jackson.newFactory() : factory;
        try (JsonParser in = text.length() >= LongLineParser.LONG
                ? new LongLineParser(factory, text, from)
                : factory.createParser(ObjectReadContext.empty(), characters(), from, text.length() - from)) {
            try {
                if (in.nextToken() == null) {
                    return false;
                }
                visitor.visit(in);
                if (findNext(in, row)) {
                    return true;
                }
            } catch (BadValue e) {
                columns[row] = starts[row] + in.currentTokenLocation().getColumnNr();
                passBadObject(in, row);
                throw e;
            } catch (JacksonException e) {
                columns[row] = starts[row] + in.currentLocation().getColumnNr();
                throw new BadValue(Jackson.explain(e, "Each line must hold whole objects."));
            }
            columns[row] = starts[row] + in.currentTokenLocation().getColumnNr();
            throw new BadValue("What follows the object is not another. Remove it.");
        }
    }

    private char[] characters() {
        characters = characters == null ? text.toString().toCharArray() : characters;
        return characters;
    }

    /** Whether the line ends here or goes on with an object. */
    private boolean findNext(JsonParser in, int row) {
        JsonToken next = in.nextToken();
        if (next == JsonToken.START_OBJECT) {
            ends[row] = starts[row] + in.currentTokenLocation().getColumnNr() - 1;
            position = ends[row];
        }
        return next == null || next == JsonToken.START_OBJECT;
    }

    private void passBadObject(JsonParser in, int row) {
        try {
            while (in.streamReadContext().getNestingDepth() > 0) {
                in.nextToken();
            }
            findNext(in, row);
        } catch (JacksonException e) {
            // Its end cannot be found, so the rest of the line is rejected with it.
        }
    }

    @Override
    public String place(int row) {
        return source.place(lineOf[row]) + (columns[row] > 0 ? ", column " + columns[row] : "");
    }

    @Override
    public String text(int row) {
        String whole = source.text(lineOf[row]);
        return whole.substring(starts[row], Math.min(ends[row], whole.length()));
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
