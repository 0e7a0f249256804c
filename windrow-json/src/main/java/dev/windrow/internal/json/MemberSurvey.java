package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.ColumnBinding;
import dev.windrow.internal.format.tree.ValueType;
import dev.windrow.internal.format.tree.ValueType.Form;
import dev.windrow.internal.json.Members.Member;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Looks for components that no row mentions. Writers leave out null members, so one row or one file proves nothing.
 * But a component that the whole input lacks is most likely misspelled, and must not quietly be null everywhere.
 */
final class MemberSurvey {
    private static final int MOST_NAMES = 200;

    /** What the objects that are read as one record class have shown so far. */
    private static final class Findings {
        final RecordShape shape;
        final Members members;
        final BitSet missing = new BitSet();
        final Set<String> names = new LinkedHashSet<>();

        Findings(ValueType type) {
            shape = RecordShape.of(type.valueClass());
            members = new Members(shape);
            for (int component = 0; component < type.children().size(); component++) {
                missing.set(component, !type.children().get(component).optional());
            }
        }

        int note(String name) {
            Member member = members.find(name, members.start);
            if (member.component != ColumnBinding.NONE) {
                missing.clear(member.component);
            }
            if (names.size() < MOST_NAMES) {
                names.add(name);
            }
            return member.component;
        }
    }

    private final ValueType row;
    private final Map<Class<?>, Findings> findings = new LinkedHashMap<>();

    MemberSurvey(ValueType row) {
        this.row = row;
    }

    /** Takes in the value at the parser, and the names of the directories above its file. */
    MemberSurvey add(JsonParser in, Collection<String> directories) {
        if (in.currentToken() == JsonToken.START_OBJECT) {
            directories.forEach(findings(row)::note);
        }
        visit(in, row);
        return this;
    }

    /** Whether there were rows, and they have mentioned every component of the records that they held. */
    boolean satisfied() {
        return !findings.isEmpty() && findings.values().stream().allMatch(found -> found.missing.isEmpty());
    }

    /** Throws if a component is still missing. */
    void conclude() {
        for (Findings found : findings.values()) {
            List<String> missing = found.missing.stream()
                    .mapToObj(
                            component -> found.shape.components().get(component).name())
                    .toList();
            if (!missing.isEmpty()) {
                throw new Failure("No object has a member for " + String.join(", ", missing) + " of the record "
                        + found.shape.type().getSimpleName() + ". The members are "
                        + ColumnBinding.list(new ArrayList<>(found.names))
                        + ". Rename the component, or declare it as an Optional if it may be absent throughout.");
            }
        }
    }

    private Findings findings(ValueType type) {
        return findings.computeIfAbsent(type.valueClass(), unused -> new Findings(type));
    }

    private void visit(JsonParser in, ValueType type) {
        JsonToken token = in.currentToken();
        if (token == JsonToken.START_ARRAY && type.form() == Form.SEQUENCE) {
            while (in.nextToken() != JsonToken.END_ARRAY) {
                visit(in, type.element());
            }
        } else if (token == JsonToken.START_OBJECT && type.form() == Form.MAP) {
            while (in.nextName() != null) {
                in.nextToken();
                visit(in, type.element());
            }
        } else if (token == JsonToken.START_OBJECT && type.form() == Form.RECORD) {
            Findings found = findings(type);
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                int component = found.note(name);
                in.nextToken();
                if (component == ColumnBinding.NONE) {
                    in.skipChildren();
                } else {
                    visit(in, type.children().get(component));
                }
            }
        } else {
            in.skipChildren();
        }
    }
}
