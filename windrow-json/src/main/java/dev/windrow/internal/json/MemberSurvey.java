package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.json.Members.Member;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Looks for fields that no row mentions. Writers leave out null members, so one row or one file proves nothing. But a
 * field that the whole input lacks is most likely misspelled, and must not quietly be null everywhere.
 */
final class MemberSurvey extends MemberWalk {
    private static final int MOST_NAMES = 200;

    /** Reads rows until every field has been met, which the first row usually sees to. */
    record Search(DataType row, List<LargeFile> files) implements JobScope.Call<FirstNames> {
        @Override
        public FirstNames run(TaskScope task) {
            MemberSurvey survey = new MemberSurvey(row);
            for (int i = 0; i < files.size(); i++) {
                if (files.get(i).inspect(task, survey::isSettledBy)) {
                    return survey.first;
                }
            }
            return files.isEmpty()
                    ? survey.first
                    : files.get(0).inspect(task, input -> {
                        survey.conclude();
                        return survey.first;
                    });
        }
    }

    /** What the objects that are read as one record have shown so far. */
    private static final class Findings {
        final DataType struct;
        final BitSet missing = new BitSet();
        final BitSet seen = new BitSet();
        final Set<String> names = new LinkedHashSet<>();
        String prefix = "";

        Findings(DataType struct) {
            this.struct = struct;
        }

        /** A record may be met at several paths, and a field is needed unless it may be missing at each. */
        void require(DataType here, String path) {
            for (int i = seen.nextClearBit(0); i < here.fields().size(); i = seen.nextClearBit(i + 1)) {
                if (!missing.get(i) && !here.field(i).mayBeMissing()) {
                    missing.set(i);
                    prefix = path;
                }
            }
        }

        void member(Member member) {
            if (member.field != ColumnNames.NONE) {
                seen.set(member.field);
                missing.clear(member.field);
            }
            if (names.size() < MOST_NAMES) {
                names.add(member.name);
            }
        }
    }

    private final Field row;
    private final IdentityHashMap<Field, Integer> places;
    private final FirstNames first = new FirstNames();

    /** Whether a name such as {@code _id} was met, which a closer one may yet overrule. */
    private boolean marked;

    private final Map<DataType, Findings> byType = new HashMap<>();
    /** By a record's name and its fields', since allowing a field to be missing copies the types on its path. */
    private final Map<List<?>, Findings> findings = new LinkedHashMap<>();

    private MemberSurvey(DataType row) {
        this.row = Field.required("", row);
        this.places = FileSurvey.places(this.row, new IdentityHashMap<>());
    }

    /** A fault that will stop the job settles the matter too, and is left for the reading to report in its place. */
    private boolean isSettledBy(InputFile file) throws IOException {
        Set<String> directories = file.directoryValues().keySet();
        try (JsonRows rows = JsonRows.open(file)) {
            for (long read = 0; !satisfied() || (marked && read % FileSurvey.STRETCH_ROWS != 0); read++) {
                try {
                    if (!rows.next(in -> add(in, directories), 0)) {
                        return satisfied();
                    }
                } catch (BadValue e) {
                    if (!file.divertsBadRows()) {
                        return true;
                    }
                }
            }
        } catch (Failure e) {
            return true;
        }
        return true;
    }

    /** Takes in the value at the parser, and the names of the directories above its file. */
    private void add(JsonParser in, Collection<String> directories) {
        if (in.currentToken() == JsonToken.START_OBJECT) {
            Members known = members(row.type());
            for (String directory : directories) {
                object(row, "").member(known.find(directory, known.start));
            }
        }
        visit(in, row, "");
    }

    @Override
    Listener object(Field place, String prefix) {
        Findings found = byType.computeIfAbsent(
                place.type(),
                type -> findings.computeIfAbsent(
                        List.of(type.name(), type.fieldNames()), unused -> new Findings(type)));
        found.require(place.type(), prefix);
        return member -> {
            if (member.field != ColumnNames.NONE) {
                String component = place.type().field(member.field).name();
                first.add(places.getOrDefault(place, 0), component, member.name);
                marked |= FirstNames.isMarked(member.name, component);
            }
            found.member(member);
        };
    }

    /** Whether there were rows, and they have mentioned every field of the records that they held. */
    private boolean satisfied() {
        return !findings.isEmpty() && findings.values().stream().allMatch(found -> found.missing.isEmpty());
    }

    /** Throws if a field is still missing. */
    private void conclude() {
        for (Findings found : findings.values()) {
            List<String> missing = found.missing.stream()
                    .mapToObj(found.struct.fieldNames()::get)
                    .toList();
            if (!missing.isEmpty()) {
                throw new Failure("No object has a member for " + String.join(", ", missing) + " of the record "
                        + found.struct.name() + ". The members are " + ColumnNames.list(new ArrayList<>(found.names))
                        + ". Rename the component. If it may be absent throughout, "
                        + ColumnNames.remedies(found.struct, missing, found.prefix));
            }
        }
    }
}
