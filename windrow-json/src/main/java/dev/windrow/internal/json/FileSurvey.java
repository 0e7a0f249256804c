package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.json.Members.Member;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Settles one file's names, and the notation of its strings, for all its ranges. It reads from the top, and only as far as a question needs: usually
 * one stretch of rows. It holds no class, so it may outlive a job.
 */
final class FileSurvey implements Serializable {
    static final int STRETCH_ROWS = 100;

    private static final long serialVersionUID = 1L;
    private static final int MOST_SHARED = 64;
    private static final int MOST_SIMILAR = 100;

    /** Each task on a cluster gets a copy, and those in one JVM should not each read the file's top. */
    private static final Map<UUID, FileSurvey> SHARED = new LinkedHashMap<>();

    private final @Nullable UUID id;

    /** By the index of a record's place in the row, and the field. */
    private transient @Nullable Map<List<Integer>, MemberSpellings> spellings;

    private transient @Nullable StringSurvey strings;
    private transient long rowsRead;
    private transient boolean ended;

    private FileSurvey(@Nullable UUID id) {
        this.id = id;
    }

    static FileSurvey forOneRange() {
        return new FileSurvey(null);
    }

    static FileSurvey shared() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new FileSurvey(new UUID(random.nextLong(), random.nextLong()));
    }

    /** Whether a member of the objects at a place in the row fills the field that it resembles. */
    synchronized boolean fills(InputFile file, Field row, Field place, int field, String name) {
        List<Integer> key = List.of(places(row, new IdentityHashMap<>()).getOrDefault(place, 0), field);
        while (true) {
            MemberSpellings found = spellings == null ? null : spellings.get(key);
            if (ended || (found != null && found.settles(name))) {
                return found == null || found.fills(name);
            }
            readFurther(file, row);
        }
    }

    /** The notation for the file's strings that are read as numbers, or as dates. */
    synchronized Notation notation(InputFile file, Field row, Kind kind, Notation given) {
        while (strings == null || (strings.open(kind) && !ended)) {
            readFurther(file, row);
        }
        return strings.settle(kind, given);
    }

    /** Starts again and goes four times as far, so that no stream stays open between questions. */
    private void readFurther(InputFile file, Field row) {
        long limit = Math.max(STRETCH_ROWS, 4 * rowsRead);
        Walk walk = new Walk(row, file.name());
        try (JsonRows rows = JsonRows.open(file)) {
            while (walk.rows < limit && walk.takeRow(rows)) {
                walk.rows++;
            }
        } catch (IOException e) {
            throw Failure.of(e);
        }
        spellings = walk.found;
        strings = walk.strings;
        rowsRead = walk.rows;
        ended = walk.rows < limit;
    }

    /** Numbers the fields that hold others. Two that are alike are still two places. */
    static IdentityHashMap<Field, Integer> places(Field place, IdentityHashMap<Field, Integer> known) {
        if (place.kind().isNested() && known.putIfAbsent(place, known.size()) == null) {
            for (Field child : place.type().fields()) {
                places(child, known);
            }
        }
        return known;
    }

    private Object readResolve() {
        synchronized (SHARED) {
            if (SHARED.size() == MOST_SHARED && !SHARED.containsKey(id)) {
                SHARED.remove(SHARED.keySet().iterator().next());
            }
            return id == null ? this : SHARED.computeIfAbsent(id, unused -> this);
        }
    }

    private static final class Walk extends MemberWalk implements JsonRows.Visitor {
        final Map<List<Integer>, MemberSpellings> found = new HashMap<>();
        private final Field row;
        private final IdentityHashMap<Field, Integer> places;
        private final String name;
        final StringSurvey strings = new StringSurvey();
        long rows;

        Walk(Field row, String name) {
            this.name = name;
            this.row = row;
            this.places = places(row, new IdentityHashMap<>());
        }

        /** False after the last row. Bad rows are left for the reading to report in their place. */
        boolean takeRow(JsonRows source) throws IOException {
            try {
                return source.next(this, 0);
            } catch (BadValue e) {
                return true;
            } catch (Failure e) {
                throw e.reading(name + ", " + source.place(0));
            }
        }

        @Override
        public void visit(JsonParser in) {
            visit(in, row, "");
        }

        @Override
        void string(JsonParser in, String member, @Nullable Kind kind) {
            strings.add(in, member, kind, rows / STRETCH_ROWS);
        }

        @Override
        Listener object(Field field, String prefix) {
            int place = places.getOrDefault(field, 0);
            DataType type = field.type();
            List<Member> earlier = new ArrayList<>();
            boolean[] met = new boolean[type.fields().size()];
            return member -> {
                if (member.field == ColumnNames.NONE) {
                    return;
                }
                long stretch = rows / STRETCH_ROWS;
                MemberSpellings known = found.computeIfAbsent(
                        List.of(place, member.field),
                        unused -> new MemberSpellings(members(type).name(member.field), member.name, stretch));
                known.add(member.name, stretch);
                for (int i = 0; met[member.field] && i < earlier.size(); i++) {
                    if (earlier.get(i).field == member.field) {
                        known.addPair(earlier.get(i).name, member.name);
                    }
                }
                met[member.field] = true;
                if (earlier.size() < met.length + MOST_SIMILAR) {
                    earlier.add(member);
                }
            };
        }
    }
}
