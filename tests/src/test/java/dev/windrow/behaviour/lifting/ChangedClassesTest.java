package dev.windrow.behaviour.lifting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.parquet.Parquet;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The code that runs decides, also where a class's file says something else. */
@EmbeddedOnly
public class ChangedClassesTest {
    private static final String FILTER = ChangedClassesTest.class.getName() + "$Filter";
    private static final String FILTER_FILE = FILTER.replace('.', '/') + ".class";

    private static final Path JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    Path directory;

    public record Fruit(String name, long weight) {}

    /** Its changed form keeps plums. */
    public static final class Filter implements Supplier<Pred<Fruit>> {
        @Override
        public Pred<Fruit> get() {
            return fruit -> fruit.name().equals("pear");
        }
    }

    private static byte[] changed(byte[] original) {
        return new String(original, ISO_8859_1).replace("pear", "plum").getBytes(ISO_8859_1);
    }

    private static byte[] original() throws IOException {
        try (InputStream in = ChangedClassesTest.class.getResourceAsStream("/" + FILTER_FILE)) {
            return in.readAllBytes();
        }
    }

    public static void premain(String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new ClassFileTransformer() {
            @Override
            public byte[] transform(
                    ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
                return FILTER_FILE.equals(name + ".class") ? changed(bytes) : null;
            }
        });
    }

    public static void main(String[] arguments) {
        System.out.println(weights(new Filter().get(), Path.of(arguments[0])));
    }

    /** The weights that the filter keeps, and then the plan. */
    public static String weights(Pred<Fruit> filter, Path directory) {
        try (Context ctx = Engines.builder(true, false, true).build()) {
            Path file = directory.resolve("fruit.parquet");
            ctx.parallelize(List.of(new Fruit("pear", 170), new Fruit("plum", 60)))
                    .write(file, Parquet.of(Fruit.class));
            Pipe<Long> weights =
                    ctx.read(file, Parquet.of(Fruit.class)).filter(filter).map(Fruit::weight);
            return weights.collect() + "\n" + weights.explain();
        }
    }

    @SuppressWarnings("unchecked")
    private static Pred<Fruit> filterOf(Class<?> type) throws ReflectiveOperationException {
        return ((Supplier<Pred<Fruit>>) type.getConstructor().newInstance()).get();
    }

    private String java(Path jdk, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                jdk.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        command.add(directory.toString());
        return output(command);
    }

    private static String output(List<String> command) throws IOException {
        return new String(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                ISO_8859_1);
    }

    @Test
    void aClassThatIsAsItWasCompiledIsRead() {
        assertThat(weights(new Filter().get(), directory)).startsWith("[170]").doesNotContain("opaque");
    }

    @Test
    void anAgentsChangeCounts() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", getClass().getName());
        Path agent = directory.resolve("agent.jar");
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();

        assertThat(java(JDK, "-javaagent:" + agent, getClass().getName()))
                .startsWith("[60]")
                .contains("an agent");
    }

    @Test
    void aClassLoadersChangeCounts() throws Exception {
        byte[] bytes = changed(original());
        var loader = new ClassLoader(getClass().getClassLoader()) {
            final Class<?> filter = defineClass(FILTER, bytes, 0, bytes.length);
        };

        assertThat(weights(filterOf(loader.filter), directory))
                .startsWith("[60]")
                .contains("class loader");
    }

    @Test
    void aFileThatIsReplacedAfterLoadingDoesNotCount() throws Exception {
        Path file = directory.resolve(FILTER_FILE);
        Files.createDirectories(file.getParent());
        Files.write(file, changed(original()));
        try (var loader = new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader()) {
            final Class<?> filter = findClass(FILTER);

            @Override
            public URL getResource(String name) {
                return findResource(name);
            }
        }) {
            Files.write(file, original());

            assertThat(weights(filterOf(loader.filter), directory))
                    .startsWith("[60]")
                    .contains("after the JVM started");
        }
    }

    /** This one, and those installed beside it that can run Windrow. */
    static List<Path> jdks() throws IOException {
        Set<Path> found = new TreeSet<>();
        try (Stream<Path> siblings = Files.list(JDK.getParent())) {
            for (Path home : siblings.toList()) {
                Path release = home.resolve("release");
                if (Files.isExecutable(home.resolve("bin/javac"))
                        && Files.exists(release)
                        && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(17|21|25)\\b.*")) {
                    found.add(home.toRealPath());
                }
            }
        }
        found.add(JDK.toRealPath());
        return List.copyOf(found);
    }

    @Test
    void aMethodThatJshellHasRedefinedCounts() throws IOException {
        Path script = Files.writeString(
                directory.resolve("job.jsh"), """
                String wanted() { return "pear"; }
                String wanted() { return "plum"; }
                System.out.println(%s.weights(f -> f.name().equals(wanted()), java.nio.file.Path.of("%s")));
                /exit
                """.formatted(getClass().getName(), directory));

        assertThat(output(List.of(
                        JDK.resolve("bin/jshell").toString(),
                        "-J-XX:TieredStopAtLevel=1",
                        "-R-XX:TieredStopAtLevel=1",
                        "--execution=jdi:hostname(127.0.0.1)",
                        // Unlike the JVM, it refuses an entry that does not exist.
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry -> new File(entry).exists())
                                .collect(Collectors.joining(File.pathSeparator, "--class-path=", "")),
                        script.toString())))
                .contains("[60]", "a debugger");
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void aProgramFromTheSourceLauncherIsRead(Path jdk) throws IOException {
        Path source = Files.writeString(
                directory.resolve("Launched.java"), """
                class Launched {
                    public static void main(String[] arguments) {
                        System.out.println(%s.weights(f -> f.weight() < 99, java.nio.file.Path.of(arguments[0])));
                    }
                }
                """.formatted(getClass().getName()));

        assertThat(java(jdk, source.toString())).contains("[60]").doesNotContain("opaque");
    }
}
