package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.DecodedText;
import dev.windrow.internal.format.text.LineRange;
import dev.windrow.internal.format.tree.BadValue;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;

/** The items of top-level arrays, and top-level objects, streamed. After bad syntax there is no place to go on from. */
final class DocumentRows implements JsonRows {
    private final JsonParser in;

    /** 1 inside a top-level array, and else 0. */
    private int rowDepth;

    private @Nullable TokenStreamLocation fault;

    DocumentRows(InputFile file) throws IOException {
        DecodedText text = new DecodedText(file, 0, LineRange.TO_THE_END);
        in = Jackson.newFactory().createParser(ObjectReadContext.empty(), new Reader() {
            @Override
            public int read(char[] into, int offset, int room) throws IOException {
                int count = text.read(into, offset, room);
                if (count == DecodedText.UNDECODABLE) {
                    throw new Failure(text.problem());
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                text.close();
            }
        });
    }

    @Override
    public @Nullable Object next(Visitor visitor) throws IOException, BadValue {
        fault = null;
        try {
            JsonToken token = in.nextToken();
            while (token == (rowDepth == 0 ? JsonToken.START_ARRAY : JsonToken.END_ARRAY)) {
                rowDepth = 1 - rowDepth;
                token = in.nextToken();
            }
            return token == null ? null : visit(visitor);
        } catch (JacksonIOException e) {
            throw new IOException(e.getOriginalMessage(), e);
        } catch (JacksonException e) {
            fault = in.currentLocation();
            throw new Failure(Jackson.explain(e, "Check that the file is whole."));
        }
    }

    private Object visit(Visitor visitor) throws BadValue {
        try {
            return visitor.visit(in);
        } catch (BadValue e) {
            fault = in.currentTokenLocation();
            while (in.streamReadContext().getNestingDepth() > rowDepth) {
                in.nextToken();
            }
            throw e;
        }
    }

    @Override
    public String place() {
        TokenStreamLocation location = fault == null ? in.currentTokenLocation() : fault;
        return "line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    @Override
    public String text() {
        return "";
    }

    @Override
    public void close() {
        in.close();
    }
}
