package dev.windrow.internal.codec;

import dev.windrow.Codec;
import dev.windrow.Pair;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.reflect.Fields;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class with a user's {@link Codec}, as the size of what that wrote and then those bytes. */
final class RegisteredCodec extends ClassCodec {
    final Codec<Object> codec;

    RegisteredCodec(Class<?> type, Codec<Object> codec) {
        super(type, Keys.NAMED, false);
        this.codec = codec;
    }

    /**
     * The most specific registered class whose codec applies, if any. A class of the JDK that Windrow can encode is
     * left alone unless it is registered itself, so that a codec for {@code Comparable} does not take over dates.
     */
    static @Nullable Class<?> ownerOf(Class<?> type, Set<Class<?>> registered) {
        if (registered.contains(type)) {
            return type;
        }
        List<Class<?>> owners = new ArrayList<>();
        for (Class<?> candidate : registered) {
            if (candidate.isAssignableFrom(type) && owners.stream().noneMatch(candidate::isAssignableFrom)) {
                owners.removeIf(owner -> owner.isAssignableFrom(candidate));
                owners.add(candidate);
            }
        }
        if (owners.isEmpty() || type == SerializedCodec.class) {
            return null;
        }
        if (Fields.isJdk(type) || type.isArray() || type == Pair.class) {
            Class<?> builtIn = BuiltInCodecs.of(type).type;
            if (builtIn != SerializedCodec.class) {
                return registered.contains(builtIn) ? builtIn : null;
            }
        }
        if (owners.size() > 1) {
            throw new Failure("The codecs of "
                    + owners.stream().map(Class::getName).sorted().toList() + " all apply to " + type.getName()
                    + ". Register one for that class itself.");
        }
        return owners.get(0);
    }

    @Override
    void write(Object value, ByteWriter out, ClassCoder coder) {
        int mark = out.beginSized();
        try {
            codec.write(value, new DataOutputStream(ByteStreams.writingTo(out)));
        } catch (IOException | RuntimeException e) {
            throw threw(e);
        }
        out.endSized(mark);
    }

    @Override
    Object read(ByteReader in, ClassCoder coder) {
        ByteArrayInputStream bytes = ByteStreams.readSized(in);
        Object value;
        try {
            value = codec.read(new DataInputStream(bytes));
        } catch (IOException | RuntimeException e) {
            throw threw(e);
        }
        if (bytes.available() > 0 || value == null) {
            throw new Refusal("The Codec for " + type.getName()
                    + (value == null ? " returned null." : " left " + bytes.available() + " of its bytes unread.")
                    + " Its read method must read exactly what its write method wrote, into a new object.");
        }
        return value;
    }

    private RuntimeException threw(Exception thrown) {
        return thrown instanceof Failure failure
                ? failure
                : new Refusal("The Codec for " + type.getName() + " threw " + thrown + ".", thrown);
    }

    @Override
    void checkRoundTrip(Object value, ByteReader written, ClassCoder coder) {
        Object back = RoundTrips.checkEqual(this, value, written, coder, "Make its Codec write every field.");
        // An abstract type may choose among its implementations, as long as the values are equal.
        if (back.getClass() != value.getClass() && !(Modifier.isAbstract(type.getModifiers()) && value.equals(back))) {
            throw new Refusal("The Codec for " + type.getName() + " turns a "
                    + value.getClass().getName() + " into a " + back.getClass().getName()
                    + ". Register a Codec for the subclass.");
        }
    }

    @Override
    void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        if (ordered) {
            throw Refusal.notOrdered(key.getClass());
        }
        coder.writeUntagged(coder.codecs.binding(key.getClass()), key, out);
    }

    @Override
    Object canonical(Object key, boolean widen, ClassCoder coder) {
        return copy(key, coder);
    }
}
