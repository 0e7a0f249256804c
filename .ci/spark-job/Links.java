import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Given jars in the order of a class path, lists each method or field of a library that Windrow or Iceberg names and
 * that is not there. A job would find only those on its own way.
 */
public class Links {
    /** The tags of a field, a method and an interface's method in a constant pool. */
    static final Set<Integer> REFERENCES = Set.of(9, 10, 11);

    static final Pattern JDK = Pattern.compile("\\[|javax?/|com/sun/");

    /** See OlderAvro. */
    static final String ADAPTED = "org/apache/avro/LogicalTypes.timestampNanos(";

    final ClassLoader loader;
    final Map<String, Set<String>> members = new HashMap<>();
    final Set<String> missing = new TreeSet<>();

    Links(ClassLoader loader) {
        this.loader = loader;
    }

    public static void main(String[] jars) throws IOException {
        List<URL> path = new ArrayList<>();
        for (String jar : jars) {
            path.add(new File(jar).toURI().toURL());
        }
        Links links = new Links(new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
        for (String jar : jars) {
            if (new File(jar).getName().matches("(windrow|iceberg-core|iceberg-api)-.*")) {
                try (ZipFile zip = new ZipFile(jar)) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (entry.getName().endsWith(".class")) {
                            links.check(new ClassReader(zip.getInputStream(entry)));
                        }
                    }
                }
            }
        }
        links.missing.forEach(System.out::println);
        System.exit(links.missing.isEmpty() ? 0 : 1);
    }

    void check(ClassReader user) {
        char[] buffer = new char[user.getMaxStringLength()];
        for (int i = 1; i < user.getItemCount(); i++) {
            int item = user.getItem(i);
            if (item > 0 && REFERENCES.contains(user.readByte(item - 1))) {
                String owner = user.readClass(item, buffer);
                int signature = user.getItem(user.readUnsignedShort(item + 2));
                String member = user.readUTF8(signature, buffer) + user.readUTF8(signature + 2, buffer);
                if (!JDK.matcher(owner).lookingAt() && !links(user, owner, member)) {
                    missing.add(owner + "." + member + ", which " + user.getClassName() + " uses");
                }
            }
        }
    }

    /** Iceberg names libraries that only some of its users have. */
    boolean links(ClassReader user, String owner, String member) {
        Set<String> found = membersOf(owner);
        return found.contains(member)
                || (!user.getClassName().startsWith("dev/windrow/")
                        && (found.isEmpty() || (owner + "." + member).startsWith(ADAPTED)));
    }

    /** With those that it inherits. None if there is no such class. */
    Set<String> membersOf(String type) {
        Set<String> known = members.get(type);
        if (known == null) {
            known = read(type);
            members.put(type, known);
        }
        return known;
    }

    Set<String> read(String type) {
        Set<String> found = new HashSet<>();
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            if (in == null) {
                return found;
            }
            ClassReader reader = new ClassReader(in);
            for (String parent : reader.getInterfaces()) {
                found.addAll(membersOf(parent));
            }
            if (reader.getSuperName() != null) {
                found.addAll(membersOf(reader.getSuperName()));
            }
            found.removeIf(member -> member.startsWith("<init>"));
            reader.accept(
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public FieldVisitor visitField(
                                int access, String name, String type, String generic, Object value) {
                            found.add(name + type);
                            return null;
                        }

                        @Override
                        public MethodVisitor visitMethod(
                                int access, String name, String type, String generic, String[] thrown) {
                            found.add(name + type);
                            return null;
                        }
                    },
                    ClassReader.SKIP_CODE);
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
