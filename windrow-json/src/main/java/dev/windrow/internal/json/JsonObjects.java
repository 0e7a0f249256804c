package dev.windrow.internal.json;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.VectorParent;
import dev.windrow.internal.format.spelling.DirectoryCells;
import dev.windrow.internal.json.JsonValues.FieldReader;
import dev.windrow.internal.json.Members.Member;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.Field;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads an object as a struct, and skips the members that no field wants. A member that is absent takes a directory's
 * value, or else counts as null.
 */
final class JsonObjects extends FieldReader {
    private static final boolean[] NONE_LATER = {};

    private final FieldReader[] readers;
    private final Members members;

    /** Whether the fields are meant to be all the members. */
    private final boolean guessed;

    private final DirectoryCells directories;
    private final @Nullable Object[] constants;

    JsonObjects(Field place, Members.Choice choice, boolean guessed, DirectoryCells directories) {
        super(place);
        this.readers = new FieldReader[place.type().fields().size()];
        this.members = new Members(place.type(), choice);
        this.guessed = guessed;
        this.directories = directories;
        this.constants = new Object[readers.length];
    }

    /** Apart from the constructor, since a field may lead back to this reader. */
    void bind(JsonValues all) {
        for (int i = 0; i < readers.length; i++) {
            readers[i] = all.of(field.type().field(i));
        }
    }

    /** Reads the object at the parser as the batch's next row. */
    void readRow(JsonParser in, Batch batch) throws BadValue {
        expectObject(in.currentToken());
        readMembers(in, batch, batch.size());
    }

    @Override
    void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
        expectObject(token);
        out.lengths[row] = 0;
        readMembers(in, out, out.append(row));
    }

    @Override
    void scanPresent(JsonBytes in, Vector out, int row) throws BadValue {
        out.lengths[row] = 0;
        scanMembers(in, out, out.append(row));
    }

    void scanMembers(JsonBytes in, VectorParent out, int row) throws BadValue {
        // A bit for each field that has been met. Only a wide struct needs the array.
        long seen = 0;
        boolean[] seenLater = readers.length > Long.SIZE ? new boolean[readers.length] : NONE_LATER;
        int filled = 0;
        Member member = members.start;
        while ((member = members.next(in, member)) != null) {
            int index = member.field;
            if (index == ColumnNames.NONE && !guessed) {
                in.skip();
                continue;
            } else if (index == ColumnNames.NONE || isSeen(index, seen, seenLater)) {
                throw JsonBytes.DECLINED;
            } else if (index < Long.SIZE) {
                seen |= 1L << index;
            } else {
                seenLater[index] = true;
            }
            filled++;
            readers[index].scan(in, out.child(index), row);
        }
        for (int index = 0; filled < readers.length && index < readers.length; index++) {
            if (!isSeen(index, seen, seenLater)) {
                fillAbsent(index, out.child(index), row);
            }
        }
    }

    private static boolean isSeen(int index, long first, boolean[] later) {
        return index < Long.SIZE ? (first & 1L << index) != 0 : later[index];
    }

    private static void expectObject(JsonToken token) throws BadValue {
        if (token != JsonToken.START_OBJECT) {
            throw JsonValues.mismatch(token, "an object");
        }
    }

    private void readMembers(JsonParser in, VectorParent out, int row) throws BadValue {
        Member[] sources = new Member[readers.length];
        int filled = 0;
        for (Member member = members.next(in, members.start); member != null; member = members.next(in, member)) {
            int index = member.field;
            if (index == ColumnNames.NONE && guessed) {
                throw new BadValue("The rows above have no member " + BadValue.show(member.name) + ".");
            } else if (index == ColumnNames.NONE) {
                in.skipChildren();
                continue;
            } else if (sources[index] != null) {
                throw new BadValue(
                        "The members " + BadValue.show(sources[index].name) + " and " + BadValue.show(member.name)
                                + " both match the component " + members.name(index) + ". Remove or rename one.");
            }
            sources[index] = member;
            filled++;
            try {
                readers[index].read(in, in.currentToken(), out.child(index), row);
            } catch (BadValue e) {
                throw e.inField(member.name);
            }
        }
        for (int index = 0; filled < sources.length && index < sources.length; index++) {
            if (sources[index] == null) {
                fillAbsent(index, out.child(index), row);
            }
        }
    }

    private void fillAbsent(int index, Vector out, int row) throws BadValue {
        if (constants[index] == null && directories.fills(index)) {
            constants[index] = directories.get(index);
        }
        try {
            readers[index].set(out, row, constants[index]);
        } catch (BadValue e) {
            throw e.inField(members.name(index));
        }
    }
}
