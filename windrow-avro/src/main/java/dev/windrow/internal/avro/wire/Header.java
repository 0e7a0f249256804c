package dev.windrow.internal.avro.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * The start of a container file.
 *
 * @param sync the marker that ends the header and each block
 * @param julian whether Spark has noted that it counted early days by the Julian calendar
 */
public record Header(String schema, BlockCodec codec, UUID sync, boolean julian) implements Serializable {
    static final int SYNC_BYTES = 16;

    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final String SCHEMA = "avro.schema";
    private static final String CODEC = "avro.codec";

    static Header read(FileInput in) throws IOException {
        if (!Arrays.equals(in.readUpTo(MAGIC.length), MAGIC)) {
            throw new Failure(
                    "This is not an Avro container file, which begins with \"Obj\". Check the path and the format.");
        }
        Map<String, String> metadata = new HashMap<>();
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
            if (count < 0) {
                in.readLong();
            }
            for (long i = 0; i < Math.abs(count); i++) {
                metadata.put(new String(in.readBytes(), UTF_8), new String(in.readBytes(), UTF_8));
            }
        }
        String schema = metadata.get(SCHEMA);
        if (schema == null) {
            throw Damage.of("it has no schema");
        }
        String name = metadata.getOrDefault(CODEC, "null");
        BlockCodec codec = BlockCodec.named(name)
                .orElseThrow(() -> new Failure(
                        "The file's codec is \"" + name + "\". Write it with one of " + BlockCodec.NAMES + "."));
        boolean julian = metadata.containsKey("org.apache.spark.legacyDateTime")
                || metadata.getOrDefault("org.apache.spark.version", "").startsWith("2.");
        return new Header(schema, codec, in.readSync(), julian);
    }

    public void write(OutputStream out) throws IOException {
        Encoder header = new Encoder();
        header.write(MAGIC);
        header.writeLong(2);
        for (String text : new String[] {SCHEMA, schema, CODEC, codec.avroName()}) {
            header.writeBytes(text.getBytes(UTF_8));
        }
        header.writeLong(0);
        header.write(syncBytes());
        out.write(header.array(), 0, header.size());
    }

    byte[] syncBytes() {
        return ByteBuffer.allocate(SYNC_BYTES)
                .putLong(sync.getMostSignificantBits())
                .putLong(sync.getLeastSignificantBits())
                .array();
    }
}
