package dev.windrow.internal.bind;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.StreamAdapter;
import dev.windrow.internal.schema.Kind;
import dev.windrow.io.Format;
import dev.windrow.io.StreamFormat;

/** What every public format is inside: a file format, and a binder for the class of its rows. */
public interface BoundFormat<T> extends Format<T> {
    /** A format that has no options. */
    record Plain<T>(FileFormat format, Binder binder) implements BoundFormat<T> {
        @Override
        public String toString() {
            return format.toString();
        }
    }

    static BoundFormat<?> of(Format<?> format) {
        if (Checks.present(format, "The format") instanceof BoundFormat<?> bound) {
            return bound;
        }
        if (format instanceof StreamFormat<?> user) {
            return new Plain<>(new StreamAdapter(Casts.as(user)), Binder.ofColumn(Kind.ANY));
        }
        throw new IllegalArgumentException("The format must be a StreamFormat or one that Windrow made, but is a "
                + format.getClass().getName() + ".");
    }

    FileFormat format();

    Binder binder();
}
