package dev.windrow.internal.json;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/** Finds the field that a member's name stands for. Rows mostly repeat one order, so it first tries that. */
final class Members {
    /** A name, its field or {@link ColumnNames#NONE}, and the member that followed it last time. */
    static final class Member {
        final String name;
        final int field;
        private final SerializedString quoted;
        private @Nullable Member next;
        private final Gap<Member> gap = new Gap<>();

        private Member(String name, int field) {
            this.name = name;
            this.quoted = new SerializedString(name);
            this.field = field;
        }
    }

    /** Says whether a name that resembles a field's is the one that this file has for it. */
    @FunctionalInterface
    interface Choice {
        boolean fills(int field, String name);
    }

    /** A file whose names are data must not fill the heap. */
    private static final int MOST_REMEMBERED = 4096;

    /** What comes before an object's first member. */
    final Member start = new Member("", ColumnNames.NONE);

    private final DataType struct;
    private final @Nullable Choice choice;
    private final Map<String, Member> known = new HashMap<>();

    /** Without a choice, every name that resembles a field's stands for it. */
    Members(DataType struct, @Nullable Choice choice) {
        this.struct = struct;
        this.choice = choice;
    }

    String name(int field) {
        return struct.field(field).name();
    }

    /** Moves to the first token of the next member's value, or gives null at the end of the object. */
    @Nullable
    Member next(JsonParser in, Member previous) {
        Member member = previous.next;
        // Comparing the text with a name that is expected spares the parser its table of names.
        if (member == null
                ? in.nextName() == null
                : !in.nextName(member.quoted) && in.currentToken() != JsonToken.PROPERTY_NAME) {
            return null;
        }
        member = find(in.currentName(), previous);
        in.nextToken();
        return member;
    }

    /** Enters an object or leaves a value, and moves on to the next member's value. Gives null after the object's end. */
    @Nullable
    Member next(JsonBytes in, Member previous) throws BadValue {
        return previous.gap.take(in) ? previous.gap.member : parseGap(in, previous);
    }

    private @Nullable Member parseGap(JsonBytes in, Member previous) throws BadValue {
        int from = in.at;
        String name = in.nextName(previous == start);
        Member member = name == null ? null : find(name, previous);
        // A member beyond the limit is not kept, and must not be through a link.
        if (member == null || member == previous.next) {
            previous.gap.learn(in, from, previous == start, member);
        }
        return member;
    }

    Member find(String name, Member previous) {
        Member member = previous.next;
        if (member != null && member.name.equals(name)) {
            return member;
        }
        member = known.get(name);
        if (member == null) {
            member = match(name);
            if (known.size() == MOST_REMEMBERED) {
                return member;
            }
            known.put(name, member);
        }
        previous.next = member;
        return member;
    }

    private Member match(String name) {
        int[] matches = ColumnNames.match(struct, List.of(name));
        for (int field = 0; field < matches.length; field++) {
            if (matches[field] != ColumnNames.NONE && (choice == null || choice.fills(field, name))) {
                return new Member(name, field);
            }
        }
        return new Member(name, ColumnNames.NONE);
    }
}
