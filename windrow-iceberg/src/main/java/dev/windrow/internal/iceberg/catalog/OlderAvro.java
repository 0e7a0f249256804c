package dev.windrow.internal.iceberg.catalog;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.apache.avro.LogicalTypes;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Lets Iceberg run on Avro 1.11, which Spark 3.5 puts ahead of ours. All that Iceberg calls of 1.12 is {@code
 * LogicalTypes.timestampNanos()}, in the initializer of a class that every manifest needs. Where that is missing, the
 * class is defined with a plain logical type of the same name, which gives the same schema. Relocating Avro instead
 * would mean an Iceberg of our own, which the user's catalogs were not built for.
 *
 * <p>It happens when this class is initialized. The Spark engine does that by name, on each executor.
 */
public final class OlderAvro {
    private static final String CALLER = "TypeToSchema.class";
    private static final String FACTORY = "org/apache/avro/LogicalTypes";
    private static final String PLAIN = "org/apache/avro/LogicalType";
    private static final String MISSING = "timestampNanos";

    private static final @Nullable String OBSTACLE = adapt();

    private OlderAvro() {}

    /** Call it before Iceberg meets a manifest. */
    public static void allow() {
        if (OBSTACLE != null) {
            throw new Failure(
                    "The class path has an Avro older than 1.12, as Spark 3.5 does, and Iceberg could not be adapted to"
                            + " it (" + OBSTACLE + "). Create the Context before you use Iceberg's own classes, or put"
                            + " iceberg-spark-runtime in the place of iceberg-core.");
        }
    }

    private static @Nullable String adapt() {
        try {
            LogicalTypes.class.getMethod(MISSING);
            return null;
        } catch (NoSuchMethodException | NoClassDefFoundError missing) {
            return redefine();
        }
    }

    private static @Nullable String redefine() {
        try (InputStream in = AvroSchemaUtil.class.getResourceAsStream(CALLER)) {
            ClassWriter adapted = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            Rewriter rewriter = new Rewriter(adapted);
            new ClassReader(Objects.requireNonNull(in)).accept(rewriter, 0);
            // Iceberg's runtime for Spark has an Avro of its own, under another name.
            if (rewriter.changed) {
                MethodHandles.privateLookupIn(AvroSchemaUtil.class, MethodHandles.lookup())
                        .defineClass(adapted.toByteArray());
            }
            return null;
        } catch (IOException | IllegalAccessException | RuntimeException | LinkageError e) {
            return e.toString();
        }
    }

    private static final class Rewriter extends ClassVisitor {
        boolean changed;

        Rewriter(ClassVisitor out) {
            super(Opcodes.ASM9, out);
        }

        @Override
        public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean isInterface) {
                    if (owner.equals(FACTORY) && name.equals(MISSING)) {
                        changed = true;
                        super.visitTypeInsn(Opcodes.NEW, PLAIN);
                        super.visitInsn(Opcodes.DUP);
                        super.visitLdcInsn("timestamp-nanos");
                        super.visitMethodInsn(Opcodes.INVOKESPECIAL, PLAIN, "<init>", "(Ljava/lang/String;)V", false);
                    } else {
                        String target = owner.equals(FACTORY + "$TimestampNanos") ? PLAIN : owner;
                        super.visitMethodInsn(opcode, target, name, descriptor, isInterface);
                    }
                }
            };
        }
    }
}
