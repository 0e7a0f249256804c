package dev.windrow.internal.json;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.ColumnBinding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the component that a member's name stands for. Rows mostly repeat one order, so it first tries that. */
final class Members {
    /** A name, its component or {@link ColumnBinding#NONE}, and the member that followed it last time. */
    static final class Member {
        final String name;
        final int component;
        final boolean exact;
        private @Nullable Member next;

        private Member(String name, int component, boolean exact) {
            this.name = name;
            this.component = component;
            this.exact = exact;
        }
    }

    /** A file whose names are data must not fill the heap. */
    private static final int MOST_REMEMBERED = 4096;

    /** What comes before an object's first member. */
    final Member start = new Member("", ColumnBinding.NONE, false);

    private final RecordShape shape;
    private final Map<String, Member> known = new HashMap<>();

    Members(RecordShape shape) {
        this.shape = shape;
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
        int[] matches = ColumnBinding.match(shape, List.of(name));
        for (int component = 0; component < matches.length; component++) {
            if (matches[component] != ColumnBinding.NONE) {
                return new Member(
                        name,
                        component,
                        shape.components().get(component).name().equals(name));
            }
        }
        return new Member(name, ColumnBinding.NONE, false);
    }
}
