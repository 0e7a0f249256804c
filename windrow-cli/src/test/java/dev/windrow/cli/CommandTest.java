package dev.windrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.cli.Installation.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class CommandTest {
    private static Installation installation;

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path directory;

    @BeforeAll
    static void install(@TempDir Path parent) throws IOException {
        installation = Installation.in(parent.toRealPath().resolve("a home with spaces"));
    }

    @Test
    void passesOnArgumentsInputOptionsAndExitCode() throws Exception {
        writeJob("""
                System.out.println(java.util.List.of(args));
                System.out.println(new String(System.in.readAllBytes()) + System.getProperty("pattern"));
                System.exit(7);""");
        environment.put("JAVA_OPTS", "-Xmx64m -Dpattern=*");

        assertThat(windrow("run", "Job.java", "two words", "", "*", "--help", "@Job.java", "$HOME"))
                .isEqualTo(new Outcome(7, "[two words, , *, --help, @Job.java, $HOME]\ntyped*\n", ""));
    }

    @Test
    void compilesAgainOnlyWhenTheSourceChanged() throws Exception {
        FileTime written = Files.getLastModifiedTime(writeJob("System.out.print(1);"));
        assertThat(windrow("run", "Job.java").out()).isEqualTo("1");

        environment.put("JAVA_OPTS", "-Xshare:auto -verbose:class");
        assertThat(windrow("run", "Job.java").out()).contains("Job source:").doesNotContain("javac");

        environment.clear();
        Files.setLastModifiedTime(writeJob("System.out.print(2);"), written);
        assertThat(windrow("run", "Job.java").out()).isEqualTo("2");
    }

    @Test
    void savesItsClassesOnTheSecondRunAndSaysNothingOfIt() throws Exception {
        environment.put("JAVA_OPTS", "");
        Outcome version = windrow("--version");
        assertThat(version.out()).matches("windrow \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(windrow("--version")).isEqualTo(version);

        environment.put("JAVA_OPTS", "-verbose:class");
        assertThat(windrow("--version").out()).contains("source: shared objects file (top)");

        // The archive does not suit a heap this large.
        environment.put("JAVA_OPTS", "-Xmx40g");
        assertThat(windrow("--version")).isEqualTo(version);
    }

    @Test
    void convertsTwoThousandColumnsOnASmallHeap() throws Exception {
        try (Writer csv = Files.newBufferedWriter(directory.resolve("wide.csv"))) {
            for (int row = -1; row < 2500; row++) {
                for (int column = 0; column < 2000; column++) {
                    csv.write((row < 0 ? "c" + column : (column % 2 == 0 ? "" : "w") + row * column)
                            + (column < 1999 ? "," : "\n"));
                }
            }
        }
        environment.put("JAVA_OPTS", "-Xmx256m");

        Outcome outcome = windrow("convert", "wide.csv", "wide.parquet");

        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).startsWith("Wrote 2,500 rows");
    }

    @Test
    void runsWithoutACacheDirectory() throws Exception {
        environment.put("XDG_CACHE_HOME", writeJob("System.out.print(1);").toString());

        assertThat(windrow("run", "Job.java")).isEqualTo(new Outcome(0, "1", ""));
    }

    @Test
    void seesTodaysClassesOnTheClassPathButNotAnOlderJob() throws Exception {
        environment.put("CLASSPATH", directory.toString());
        javac(writeJob("System.out.print(\"old\");"));
        writeJob("System.out.print(Limits.ROWS);");
        for (String rows : List.of("1", "2")) {
            javac(Files.writeString(
                    directory.resolve("Limits.java"), "public interface Limits { int ROWS = " + rows + "; }"));

            assertThat(windrow("run", "Job.java")).isEqualTo(new Outcome(0, rows, ""));
        }
    }

    @Test
    void takesAFileAsEditorsSaveItWhateverItsClassesAreCalled() throws Exception {
        Files.writeString(
                directory.resolve("my job (1).java"),
                "\uFEFFpackage reports;\r\nrecord Row() {}\r\npublic class Größe {\r\n"
                        + "public static void main(String... args) { System.out.print(\"é\".length()); } }");

        assertThat(windrow("run", "my job (1).java")).isEqualTo(new Outcome(0, "1", ""));
    }

    @Test
    void showsOnlyTheJobsFramesUnlessAsked() throws Exception {
        writeJob("java.util.stream.Stream.of(\"x\").forEach(text -> Integer.parseInt(text));");

        assertThat(windrow("run", "Job.java")).isEqualTo(new Outcome(1, "", """
                java.lang.NumberFormatException: For input string: "x"
                \tat Job.lambda$main$0(Job.java:3)
                \tat Job.main(Job.java:3)
                """));
        assertThat(windrow("run", "--trace", "Job.java").err()).contains("java.lang.Integer.parseInt");
    }

    @Test
    void aFailedPipelineShowsItsStepItsActionAndItsCause() throws Exception {
        writeJob("""
                dev.windrow.Context.create().range(3)
                        .map(number -> 1 / number)
                        .collect();""");

        Outcome outcome = windrow("run", "Job.java");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("map at Job.java:4 failed"),
                        line -> assertThat(line).isEqualTo("\tat Job.main(Job.java:5)"),
                        line -> assertThat(line).isEqualTo("Caused by: java.lang.ArithmeticException: / by zero"),
                        line -> assertThat(line).endsWith("(Job.java:4)"));
    }

    @Test
    void reportsEveryActionEvenIfTheJobFails() throws Exception {
        writeJob("""
                dev.windrow.Context.create().range(10).count();
                dev.windrow.Context.create().range(10).map(n -> 1 / n).collect();""");

        assertThat(windrow("run", "--report", "new/report.html", "Job.java").status())
                .isEqualTo(1);
        assertThat(directory.resolve("new/report.html"))
                .content()
                .contains("count at Job.java:3", "collect at Job.java:4");
        assertRefused(windrow("run", "--report", "Job.java", "Job.java"), 2, "--report needs a file");
    }

    @Test
    void namesTheLineThatDoesNotCompile() throws Exception {
        writeJob("int rows = \"many\";");

        Outcome outcome = windrow("run", "Job.java");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("\nJob.java:3: error: incompatible types", "int rows = \"many\";");
    }

    @Test
    void explainsMistakesInOneLine() throws Exception {
        Files.writeString(directory.resolve("Empty.java"), "class Empty {}");
        Files.write(directory.resolve("Job.class"), new byte[] {(byte) 0xCA, (byte) 0xFE});

        assertRefused(windrow("run", "Empty.java"), 1, "has no main method");
        assertRefused(windrow("run", "Job.class"), 1, "is not UTF-8");
        assertRefused(windrow("run", "Absent.java"), 1, "no source file");
        assertRefused(windrow("run"), 2, "needs a source file");
        assertRefused(windrow("run", "--fast", "Job.java"), 2, "no option '--fast'");
        assertRefused(windrow("run", "--spark", "Job.java"), 2, "--spark needs a master");
        assertRefused(windrow("run", "--conf", "a=b", "Job.java"), 2, "needs --spark");
        environment.put("SPARK_HOME", directory.toString());
        assertRefused(windrow("run", "--spark", "local", "Empty.java"), 1, "no jars folder");
        assertRefused(windrow("walk"), 2, "no command 'walk'");
        assertRefused(windrow("Job.java"), 2, "use 'windrow run Job.java'");
        environment.put("JAVA_HOME", directory.toString());
        assertRefused(windrow("classpath"), 1, "Install a JDK");
    }

    @Test
    void printsTheLibrary() throws Exception {
        List<String> jars = List.of(windrow("classpath").out().strip().split(File.pathSeparator));

        assertThat(jars)
                .allMatch(jar -> Path.of(jar).startsWith(installation.home()) && Files.isRegularFile(Path.of(jar)))
                .anyMatch(jar -> jar.contains("windrow-core"))
                .anyMatch(jar -> jar.contains("zstd"));
    }

    @Test
    void aJobLogsThroughItsOwnProviderAndElseIsSilent() throws Exception {
        Path job = writeJob("org.slf4j.LoggerFactory.getLogger(\"job\").error(\"the barn is wet\");");
        assertThat(windrow("run", "Job.java")).isEqualTo(new Outcome(0, "", ""));

        Path own = directory.resolve("own");
        Files.createDirectories(own.resolve("META-INF/services"));
        Files.writeString(own.resolve("META-INF/services/org.slf4j.spi.SLF4JServiceProvider"), "Loud");
        javac(Files.writeString(own.resolve("Loud.java"), """
                public class Loud extends org.slf4j.helpers.NOP_FallbackServiceProvider {
                    @Override
                    public org.slf4j.ILoggerFactory getLoggerFactory() {
                        return name -> {
                            System.out.print("logs for " + name);
                            return org.slf4j.helpers.NOPLogger.NOP_LOGGER;
                        };
                    }
                }"""));
        environment.put("CLASSPATH", own.toString());
        assertThat(windrow("run", "Job.java")).isEqualTo(new Outcome(0, "logs for job", ""));

        javac(job);
        String library = windrow("classpath").out().strip();
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        String.join(File.pathSeparator, own.toString(), library, directory.toString()),
                        "Job")
                .redirectErrorStream(true)
                .start();
        assertThat(java.getInputStream()).hasContent("logs for job");
    }

    private static void assertRefused(Outcome outcome, int status, String reason) {
        assertThat(outcome.err()).startsWith("windrow: ").contains(reason).hasLineCount(1);
        assertThat(outcome.status()).isEqualTo(status);
    }

    private static void javac(Path source) {
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
    }

    /** The statements start on line 3. */
    private Path writeJob(String statements) throws IOException {
        return Files.writeString(
                directory.resolve("Job.java"),
                "public class Job {\npublic static void main(String[] args) throws Exception {\n" + statements + "}}");
    }

    private Outcome windrow(String... arguments) throws Exception {
        return installation.run(directory.toRealPath(), environment, "typed", arguments);
    }
}
