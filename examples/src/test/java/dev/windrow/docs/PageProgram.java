package dev.windrow.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The Java blocks of a Markdown page as one program. Each block is a method that may use {@code ctx}, except that one
 * marked {@code java continued} goes on in the method before it. Every line keeps its number, so that errors point into
 * the page. A block marked {@code text output} must be what the Java block before it prints.
 */
final class PageProgram {
    private static final String CLASS_NAME = "ManualPage";
    private static final Pattern CALL_SITE = Pattern.compile(CLASS_NAME + "\\.java:(\\d+)");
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
    private final StringBuilder calls = new StringBuilder();
    private final List<Integer> fenceLines = new ArrayList<>();
    private final List<ShownOutput> outputs = new ArrayList<>();

    PageProgram(Path page) throws IOException {
        this.page = page;
        List<String> lines = Files.readAllLines(page);
        boolean inside = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            // A block marked "java spark" needs Spark, and is checked by the tests of windrow-spark.
            if (!inside && line.strip().matches("```java\\b(?! spark).*")) {
                inside = true;
                int block = fenceLines.size();
                if (!line.strip().equals("```java continued")) {
                    methods.append("} static void block" + block + "() throws Exception {");
                    calls.append("try (Context open = Context.create()) { ctx = open; block" + block + "(); }\n");
                }
                methods.append("System.setOut(new PrintStream(new File(build, \"" + block + ".out\"), \"UTF-8\"));");
                fenceLines.add(i + 1);
            } else if (inside && line.strip().equals("```")) {
                inside = false;
            } else if (inside) {
                methods.append(line);
            } else if (line.strip().equals("```text output")) {
                if (fenceLines.isEmpty()) {
                    throw new AssertionError(page + ":" + (i + 1) + " shows output before any Java block");
                }
                String text = lines.stream()
                        .skip(i + 1L)
                        .takeWhile(shown -> !shown.strip().equals("```"))
                        .collect(Collectors.joining("\n"));
                outputs.add(new ShownOutput(fenceLines.size() - 1, i + 1, text.stripIndent()));
            }
            methods.append('\n');
        }
    }

    boolean hasBlocks() {
        return !fenceLines.isEmpty();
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
                        CLASS_NAME,
                        build.toString())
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
        checkOutputs(build);
    }

    private void checkOutputs(Path build) throws IOException {
        List<String> faults = new ArrayList<>();
        for (ShownOutput shown : outputs) {
            // To the reader each block is a file of its own, Job.java.
            int fence = fenceLines.get(shown.block());
            String printed = CALL_SITE
                    .matcher(Files.readString(build.resolve(shown.block() + ".out")))
                    .replaceAll(site -> "Job.java:" + (Integer.parseInt(site.group(1)) - fence));
            if (!shown.matches(printed)) {
                faults.add(page + ":" + shown.line() + " shows\n" + shown.text() + "\nbut the code prints\n" + printed);
            }
        }
        if (!faults.isEmpty()) {
            throw new AssertionError(String.join("\n", faults));
        }
    }

    private String source(List<String> libraryPackages) {
        String imports = Stream.concat(JDK_PACKAGES.stream(), libraryPackages.stream())
                .map(name -> "import " + name + ".*; ")
                .collect(Collectors.joining());
        // Each method closes the one before it, so the first closes an empty initializer.
        return imports + "public class " + CLASS_NAME + " { static Context ctx; static String build; static {" + methods
                + "} public static void main(String[] args) throws Exception { build = args[0];\n" + calls + "}}";
    }
}
