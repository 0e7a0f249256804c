package dev.windrow.internal.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;

/** Reads what {@link GraphOutput} wrote. */
final class GraphInput extends ObjectInputStream {
    private final ClassCoder coder;

    private GraphInput(InputStream in, ClassCoder coder) throws IOException {
        super(in);
        this.coder = coder;
    }

    static Object read(InputStream in, ClassCoder coder) {
        try (GraphInput stream = new GraphInput(in, coder)) {
            return stream.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new Refusal("Java serialization threw " + e + ".", e);
        }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) {
        return coder.codecs.load(description.getName());
    }
}
