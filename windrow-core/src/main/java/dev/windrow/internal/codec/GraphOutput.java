package dev.windrow.internal.codec;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;

/** Java serialization that also takes what Windrow can encode and Java cannot. */
final class GraphOutput extends ObjectOutputStream {
    private final ClassCoder coder;

    private GraphOutput(OutputStream out, ClassCoder coder) throws IOException {
        super(out);
        this.coder = coder;
        enableReplaceObject(true);
    }

    static void write(Object root, ByteWriter out, ClassCoder coder) {
        try {
            GraphOutput stream = new GraphOutput(ByteStreams.writingTo(out), coder);
            stream.writeObject(root);
            stream.flush();
        } catch (IOException e) {
            throw new Refusal("Java serialization threw " + e + ".", e);
        }
    }

    @Override
    protected void annotateClass(Class<?> type) {
        coder.codecs.remember(type);
    }
}
