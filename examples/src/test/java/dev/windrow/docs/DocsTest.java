package dev.windrow.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs every Java block of the README and the manual, and checks the output that they show. A page's
 * blocks run in order in one scratch directory, which holds the sample data both at its top and as {@code examples/data}.
 */
class DocsTest {
    private static final Path CHECKOUT = Path.of("..");

    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> everyBlockRuns() throws IOException {
        List<Path> pages = new ArrayList<>(find(CHECKOUT, 1, ".md"));
        pages.addAll(find(CHECKOUT.resolve("docs"), Integer.MAX_VALUE, ".md"));
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            PageProgram program = new PageProgram(page);
            if (program.hasBlocks()) {
                tests.add(DynamicTest.dynamicTest(CHECKOUT.relativize(page).toString(), () -> run(program)));
            }
        }
        return tests;
    }

    @Test
    void aBlockThatDoesNotCompileFailsWithItsLine() throws IOException {
        Path page = Files.writeString(scratch.resolve("page.md"), "Text\n\n```java\nctx.noSuchMethod();\n```\n");

        assertThatThrownBy(() -> run(new PageProgram(page))).hasMessageContaining("page.md:4: error");
    }

    @Test
    void aLaterBlockSeesTheFilesOfAnEarlierOneAndFailsWithItsLine() throws IOException {
        Path page = Files.writeString(scratch.resolve("page.md"), """
                ```java
                ctx.textFile("text").write("copy.txt", Text.lines());
                ```
                - In a list:
                  ```java
                  throw new IllegalStateException(ctx.textFile("copy.txt").count() + " lines");
                  ```
                """);

        assertThatThrownBy(() -> run(new PageProgram(page))).hasMessageContainingAll("8 lines", "page.md:6");
    }

    @Test
    void aWrongResultFailsWithItsLineAndARightOneDoesNot() throws IOException {
        Path page = Files.writeString(scratch.resolve("page.md"), """
                ```java
                long count = ctx.range(3).count();
                System.out.println(count);
                ```
                ```text output
                3
                ```
                ```java continued
                System.out.println(count + 1);
                ```
                ```text output
                3
                ```
                """);

        assertThatThrownBy(() -> run(new PageProgram(page)))
                .hasMessage(page + ":11 shows\n3\nbut the code prints\n4" + System.lineSeparator());
    }

    @Test
    void onlyThreePointsLeaveOutputOut() {
        assertThat(new ShownOutput(0, 1, "a\n...").matches("a  \nb\nc\n")).isTrue();
        assertThat(new ShownOutput(0, 1, "a\n...").matches("b\na\nc\n")).isFalse();
        assertThat(new ShownOutput(0, 1, "a").matches("a\nb\n")).isFalse();
        assertThat(new ShownOutput(0, 1, "1.5").matches("125\n")).isFalse();
    }

    private void run(PageProgram program) throws Exception {
        Path workingDirectory = Files.createTempDirectory(scratch, "work");
        Path data = Path.of("data");
        for (Path file : find(data, Integer.MAX_VALUE, "")) {
            for (Path top : List.of(workingDirectory, workingDirectory.resolve("examples/data"))) {
                Path copy = top.resolve(data.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        program.compileAndRun(libraryPackages(), Files.createTempDirectory(scratch, "build"), workingDirectory);
    }

    /** The public packages of the modules that this one depends on. */
    private static List<String> libraryPackages() throws IOException {
        List<String> packages = new ArrayList<>();
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(CHECKOUT, "windrow-*")) {
            for (Path module : modules) {
                Path sources = module.resolve("src/main/java");
                for (Path file : find(sources, Integer.MAX_VALUE, "package-info.java")) {
                    String path =
                            sources.relativize(file.getParent()).toString().replace(File.separatorChar, '/');
                    if (!path.contains("/internal") && DocsTest.class.getResource("/" + path) != null) {
                        packages.add(path.replace('/', '.'));
                    }
                }
            }
        }
        return packages;
    }

    private static List<Path> find(Path directory, int depth, String suffix) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(directory, depth)) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
