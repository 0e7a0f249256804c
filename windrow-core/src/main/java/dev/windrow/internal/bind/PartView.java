package dev.windrow.internal.bind;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored values of a {@link Part} in one batch. Records and lists are built only for those who ask for them whole. */
public final class PartView {
    /** Kernels make room for every entry, so a batch with more goes as rows. */
    public static final int MOST_ENTRIES = 1 << 18;

    private final Part part;
    private final @Nullable ZoneId zone;
    private final Specializer specializer;
    private final ColumnView whole;
    private final @Nullable PartView[] children;

    private @Nullable Vector stored;
    private int count;
    private @Nullable JavaVector values;

    /** Takes how many columns lie side by side. */
    PartView(Part part, @Nullable ZoneId zone, Specializer specializer, int columns) {
        this.part = part;
        this.zone = zone;
        this.specializer = specializer;
        JavaType target = part.target();
        this.whole = new ColumnView(target, part.type(), zone, specializer, columns);
        this.children = new PartView[part.isRecord() || part.isList() ? target.children.size() : 0];
    }

    /** Turns to so many entries of a vector. */
    PartView at(Vector in, int entries) {
        stored = in;
        count = entries;
        values = null;
        for (PartView child : children) {
            if (child != null) {
                child.stored = null;
            }
        }
        return this;
    }

    public Vector stored() {
        return Objects.requireNonNull(stored);
    }

    public int count() {
        return count;
    }

    /** Null if one may be bad. Decimals may be {@code UNALIGNED}. */
    public @Nullable JavaVector values() {
        values = values == null ? whole.of(stored(), count) : values;
        return values;
    }

    /** Whether the stored vector has ranges of entries in its {@linkplain #child children}. */
    public boolean isOpen() {
        Vector in = stored();
        return children.length > 0
                && in.form() == Vector.Form.NESTED
                && in.type().kind() == (part.isList() ? Kind.LIST : Kind.STRUCT)
                && in.bad == null
                && in.childCount() <= MOST_ENTRIES;
    }

    public PartView child(int index) {
        PartView child = made(index);
        return child.stored == null ? child.at(stored().child(index), stored().childCount()) : child;
    }

    private PartView made(int index) {
        PartView child = children[index];
        if (child == null) {
            child = NoInline.get(() -> new PartView(part.child(index), zone, specializer, children.length));
            children[index] = child;
        }
        return child;
    }

    /** Whether the binder would take every value, at every depth. */
    public boolean isSound() {
        if (!isOpen()) {
            return values() != null;
        }
        DataType type = stored().type();
        boolean sound = true;
        for (int i = 0; sound && i < children.length; i++) {
            sound = type.field(i).needed()
                    ? NoInline.get(child(i)::isSound)
                    : made(i).suits(type.field(i).type());
        }
        return sound;
    }

    /** Whether the binder would take a column of this type that the reader has left out. */
    boolean suits(DataType type) {
        return whole.suits(type);
    }
}
