package dev.windrow.internal.schema;

import java.io.Serializable;

/**
 * A named part of a struct, the element of a list, or the key or value of a map.
 *
 * @param needed false, in a wanted type, if a reader may leave its values out, and in a batch's type if it has
 * @param component what the class calls it, where the name is that of its column
 * @param isExact whether only a column of just this name is its own
 */
public record Field(String name, DataType type, Presence presence, boolean needed, String component, boolean isExact)
        implements Serializable {
    /** Whether a value may be null, and whether a file may lack the field's column. */
    public enum Presence {
        REQUIRED,
        /** A value may be null, but a file must have the column. */
        NULLABLE,
        /** A file may lack the column too, unless it has an unused one that looks like a misspelling. */
        OPTIONAL,
        /** A file may lack the column, whatever others it has. */
        ALLOWED_MISSING
    }

    public Field(String name, DataType type, Presence presence) {
        this(name, type, presence, true, name, false);
    }

    public static Field nullable(String name, DataType type) {
        return new Field(name, type, Presence.NULLABLE);
    }

    public static Field required(String name, DataType type) {
        return new Field(name, type, Presence.REQUIRED);
    }

    public Kind kind() {
        return type.kind();
    }

    public boolean isNullable() {
        return presence != Presence.REQUIRED;
    }

    public boolean mayBeMissing() {
        return presence == Presence.OPTIONAL || presence == Presence.ALLOWED_MISSING;
    }

    public Field withType(DataType other) {
        return new Field(name, other, presence, needed, component, isExact);
    }

    public Field unneeded() {
        return new Field(name, type, presence, false, component, isExact);
    }

    public Field with(Presence other) {
        return new Field(name, type, other, needed, component, isExact);
    }

    /** The same under another name, for the class too. */
    public Field named(String other) {
        return new Field(other, type, presence, needed, other, isExact);
    }

    /** The same component in a column whose name is only spelled otherwise. */
    public Field spelled(String column) {
        return new Field(column, type, presence, needed, component, false);
    }

    /** The same component in the column of exactly this name. */
    public Field inColumn(String column) {
        return new Field(column, type, presence, needed, component, true);
    }
}
