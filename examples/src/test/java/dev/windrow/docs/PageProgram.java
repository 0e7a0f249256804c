package dev.windrow.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The Java blocks of a Markdown page as one program. Each block is a method that may use {@code ctx}, and every line
 * keeps its number, so that errors point into the page.
 */
final class PageProgram {
    private static final String CLASS_NAME = "ManualPage";
    private static final List<String> JDK_PACKAGES = List.of(
            "java.io",
            "java.math",
            "java.nio.charset",
            "java.nio.file",
            "java.time",
            "java.time.format",
            "java.util",
            "java.util.stream");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private final Path page;
    private final StringBuilder methods = new StringBuilder();
    private int blocks;

    PageProgram(Path page) throws IOException {
        this.page = page;
        boolean inside = false;
        for (String line : Files.readAllLines(page)) {
            // A block marked "java spark" needs Spark, and is checked by the tests of windrow-spark.
            if (!inside && line.strip().matches("```java\\b(?! spark).*")) {
                inside = true;
                methods.append("static void block").append(blocks++).append("() throws Exception {");
            } else if (inside && line.strip().equals("```")) {
                inside = false;
                methods.append('}');
            } else if (inside) {
                methods.append(line);
            }
            methods.append('\n');
        }
    }

    boolean hasBlocks() {
        return blocks > 0;
    }

    /** Runs in a JVM of its own, as only a new process can be given a working directory. */
    void compileAndRun(List<String> libraryPackages, Path build, Path workingDirectory) throws Exception {
        Path source = Files.writeString(build.resolve(CLASS_NAME + ".java"), source(libraryPackages));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = {"-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, source.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments) != 0) {
            throw new AssertionError(errors.toString(UTF_8).replace(source.toString(), page.toString()));
        }

        Path log = build.resolve("output.log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        build + File.pathSeparator + CLASS_PATH,
                        CLASS_NAME)
                .directory(workingDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError(page + " does not end");
        }
        if (process.exitValue() != 0) {
            throw new AssertionError(
                    new String(Files.readAllBytes(log), UTF_8).replace(CLASS_NAME + ".java", page.toString()));
        }
    }

    private String source(List<String> libraryPackages) {
        String imports = Stream.concat(JDK_PACKAGES.stream(), libraryPackages.stream())
                .map(name -> "import " + name + ".*; ")
                .collect(Collectors.joining());
        String calls = IntStream.range(0, blocks)
                .mapToObj(block -> "try (Context open = Context.create()) { ctx = open; block" + block + "(); }\n")
                .collect(Collectors.joining());
        return imports + "public class " + CLASS_NAME + " { static Context ctx; " + methods
                + "public static void main(String[] args) throws Exception {\n" + calls + "}}";
    }
}
