package dev.windrow.internal.codec.record;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCoder;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.codec.Refusal;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.container.RoundTrips;
import dev.windrow.internal.codec.value.ScalarCodec;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, and how it is written. {@link RecordCodec} calls these methods with boxed values, and
 * {@link RecordCode} calls the same ones without boxing, so both write the same bytes.
 *
 * @param open whether equal keys can hold different classes here, as in a component of type {@code Object}
 * @param bit its place in a mask of absent components, or 0 if it has none
 */
record Component(Class<?> owner, String name, Class<?> type, Kind kind, boolean open, long bit) {
    enum Kind {
        /** Also booleans and characters. */
        WHOLE,
        FLOAT,
        DOUBLE,
        STRING,
        /** The declared type fixes the codec, so no tag is written. */
        DECLARED,
        TAGGED
    }

    static Component of(RecordShape.Component component, int index) {
        Class<?> type = component.type();

        return new Component(
                component.owner(),
                component.name(),
                type,
                kindOf(type),
                isOpen(component.genericType()),
                index < Tags.MOST_ABSENT ? 1L << index : 0);
    }

    private static Kind kindOf(Class<?> type) {
        if (type.isPrimitive()) {
            return type == double.class ? Kind.DOUBLE : type == float.class ? Kind.FLOAT : Kind.WHOLE;
        } else if (type == String.class) {
            return Kind.STRING;
        } else if (type.isArray()) {
            return type.componentType().isPrimitive() ? Kind.DECLARED : Kind.TAGGED;
        }
        boolean fixed = type.isEnum() || (Modifier.isFinal(type.getModifiers()) && !ScalarCodec.isStringOrBox(type));
        return fixed ? Kind.DECLARED : Kind.TAGGED;
    }

    private static boolean isOpen(Type type) {
        if (type instanceof ParameterizedType generic) {
            for (Type argument : generic.getActualTypeArguments()) {
                if (isOpen(argument)) {
                    return true;
                }
            }
            return false;
        }
        if (type instanceof Class<?> plain) {
            if (plain.isArray()) {
                return isOpen(plain.componentType());
            }
            return (plain != Long.class && plain.isAssignableFrom(Long.class)) || plain.getTypeParameters().length > 0;
        }
        return true;
    }

    void write(@Nullable Object value, ByteWriter out, ClassCoder coder) {
        switch (kind) {
            case WHOLE -> writeWhole(ScalarCodec.toWhole(Casts.as(value)), out, coder);
            case FLOAT -> writeFloat(Casts.<Float>as(value), out, coder);
            case DOUBLE -> writeDouble(Casts.<Double>as(value), out, coder);
            case STRING -> writeString((String) value, out, coder);
            case DECLARED, TAGGED -> writeObject(value, out, coder);
        }
    }

    void writeWhole(long value, ByteWriter out, ClassCoder coder) {
        out.writeCompactLong(value);
    }

    void writeFloat(float value, ByteWriter out, ClassCoder coder) {
        out.writeInt(Float.floatToRawIntBits(value));
    }

    void writeDouble(double value, ByteWriter out, ClassCoder coder) {
        out.writeLong(Double.doubleToRawLongBits(value));
    }

    void writeString(@Nullable String value, ByteWriter out, ClassCoder coder) {
        Strings.write(value, out);
    }

    void writeObject(@Nullable Object value, ByteWriter out, ClassCoder coder) {
        try {
            if (kind == Kind.DECLARED) {
                coder.writeDeclared(type, value, out);
            } else {
                coder.writePart(value, out);
            }
        } catch (Refusal refusal) {
            throw refusal.under(step());
        }
    }

    @Nullable
    Object read(ByteReader in, ClassCoder coder, long absent) {
        return switch (kind) {
            case WHOLE -> ScalarCodec.fromWhole(readWhole(in, coder, absent), type);
            case FLOAT -> readFloat(in, coder, absent);
            case DOUBLE -> readDouble(in, coder, absent);
            case STRING -> readString(in, coder, absent);
            case DECLARED, TAGGED -> readObject(in, coder, absent);
        };
    }

    long readWhole(ByteReader in, ClassCoder coder, long absent) {
        return (absent & bit) != 0 ? 0 : in.readCompactLong();
    }

    float readFloat(ByteReader in, ClassCoder coder, long absent) {
        return (absent & bit) != 0 ? 0 : Float.intBitsToFloat(in.readInt());
    }

    double readDouble(ByteReader in, ClassCoder coder, long absent) {
        return (absent & bit) != 0 ? 0 : Double.longBitsToDouble(in.readLong());
    }

    @Nullable
    String readString(ByteReader in, ClassCoder coder, long absent) {
        return (absent & bit) != 0 ? null : Strings.read(in);
    }

    @Nullable
    Object readObject(ByteReader in, ClassCoder coder, long absent) {
        if ((absent & bit) != 0) {
            return null;
        }
        return kind == Kind.DECLARED ? coder.readDeclared(type, in) : coder.readPart(in);
    }

    void key(@Nullable Object value, ByteWriter out, ClassCoder coder, boolean ordered) {
        switch (kind) {
            case WHOLE -> keyWhole(ScalarCodec.toWhole(Casts.as(value)), out, coder, ordered);
            case FLOAT, DOUBLE -> keyDouble(Casts.<Number>as(value).doubleValue(), out, coder, ordered);
            case STRING -> keyString((String) value, out, coder, ordered);
            case DECLARED, TAGGED -> keyObject(value, out, coder, ordered);
        }
    }

    void keyWhole(long value, ByteWriter out, ClassCoder coder, boolean ordered) {
        Keys.writeWhole(value, out, ordered);
    }

    void keyDouble(double value, ByteWriter out, ClassCoder coder, boolean ordered) {
        Keys.writeFloating(value, out, ordered);
    }

    void keyString(@Nullable String value, ByteWriter out, ClassCoder coder, boolean ordered) {
        if (value == null) {
            out.writeByte(Keys.NULL);
        } else {
            Keys.writeString(value, out, ordered);
        }
    }

    void keyObject(@Nullable Object value, ByteWriter out, ClassCoder coder, boolean ordered) {
        try {
            if (kind == Kind.DECLARED) {
                coder.writeDeclaredKey(type, value, out, ordered);
            } else {
                coder.writeKeyPart(value, out, ordered);
            }
        } catch (Refusal refusal) {
            throw refusal.under(step());
        }
    }

    // The checks compare what the constructor was given with what it stored. For a constructor that only assigns,
    // the JIT removes them, so every decoded record is checked at no cost.

    void checkWhole(long given, long stored, ClassCoder coder) {
        if (given != stored) {
            throw changed();
        }
    }

    void checkDouble(double given, double stored, ClassCoder coder) {
        if (Double.doubleToRawLongBits(given) != Double.doubleToRawLongBits(stored)
                && Double.compare(given, stored) != 0) {
            throw changed();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void checkObject(@Nullable Object given, @Nullable Object stored, ClassCoder coder) {
        if (given != stored && !RoundTrips.isCopy(given, stored, coder)) {
            throw changed();
        }
    }

    private Refusal changed() {
        return new Refusal("The constructor of " + owner.getName() + " changes its component " + name
                + " each time it runs, so the record would come back changed. Move that computation to a static"
                + " factory method, or register a Codec.");
    }

    String step() {
        return "." + name;
    }
}
