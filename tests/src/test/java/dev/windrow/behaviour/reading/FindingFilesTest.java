package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingFilesTest extends ReadingTest {
    record Sale(LocalDate day, String shopName, int cents) {}

    @Test
    void markersAreSkippedUnlessNamed() {
        named("part-0", "_SUCCESS", ".part-0.crc", "_extra.txt", "Thumbs.db", ".git/config");
        assertThat(ctx.textFile(directory).collect()).containsExactly("part-0");
        assertThat(glob("*")).containsExactly("part-0");
        assertThat(glob("_extra.txt")).containsExactly("_extra.txt");
        assertThat(glob("_e*")).containsExactly("_extra.txt");
    }

    @Test
    void unfinishedOutputIsRefusedAndEmptyOutputIsEmpty() {
        file("dead/_temporary/0/part-0", "x");
        assertFails(ctx.textFile(directory.resolve("dead")), "unfinished", "_temporary");
        file("dead/part-0", "x");
        assertFails(ctx.textFile(directory + "/dead/part-*"), "unfinished");
        Pipe<String> empty = ctx.textFile(file("empty/_SUCCESS", "").getParent());
        assertThat(empty.collect()).isEmpty();
        assertThat(empty.numPartitions()).isZero();
    }

    @Test
    void globsMatchInPathOrder() {
        named("b.txt", "a.txt", "a.log", "c1.txt", "x/d.txt", "x/y/e.txt", "z/f.txt");
        assertThat(glob("*.txt")).containsExactly("a.txt", "b.txt", "c1.txt");
        assertThat(glob("?.{txt,log}")).containsExactly("a.log", "a.txt", "b.txt");
        assertThat(glob("[!a]*.txt")).containsExactly("b.txt", "c1.txt");
        assertThat(glob("*/[a-f].txt")).containsExactly("x/d.txt", "z/f.txt");
        assertThat(glob("**/[ae].txt")).containsExactly("a.txt", "x/y/e.txt");
        assertThat(glob("x/**")).containsExactly("x/d.txt", "x/y/e.txt");
        assertThat(glob("z*")).containsExactly("z/f.txt");
        assertThat(ctx.textFile(directory.toUri() + "%61.t*").collect()).containsExactly("a.txt");
    }

    @Test
    void aPathOrAnExistingNameIsNotAGlob() {
        named("a1.txt", "a[1].txt", "old (2) [x]/b%20.txt");
        assertThat(glob("a[1].txt")).containsExactly("a[1].txt");
        assertThat(glob("old (2) [x]/*%20.txt")).containsExactly("old (2) [x]/b%20.txt");
        assertFails(ctx.textFile(directory.resolve("a[0-9].txt")), "no file or directory");
        assertFails(ctx.textFile(directory.resolve("*.txt")), "no file or directory");
    }

    @Test
    void nothingToReadIsAnError() {
        named("a.txt");
        assertFails(ctx.textFile(directory + "/b.txt"), "no file or directory", "b.txt", "FindingFilesTest.java:");
        assertFails(ctx.textFile(directory + "/*.csv"), "Nothing matches", "*.csv");
        assertFails(ctx.textFile(directory + "/gone/*"), "Nothing matches");
        assertFails(ctx.textFile(directory + "/{a,b"), "valid glob");
        assertThatThrownBy(() -> ctx.textFile(" ")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aSubdirectoryOfDataNeedsRecursive() throws IOException {
        named("a.txt");
        Files.createDirectories(directory.resolve("bare/too"));
        assertThat(ctx.textFile(directory).collect()).containsExactly("a.txt");
        named("bare/too/b.txt");
        assertFails(ctx.textFile(directory), "bare", "recursive()");
        assertThat(ctx.wholeTextFiles(directory, FileOptions.defaults().recursive())
                        .collect())
                .containsExactly(Pair.of("a.txt", "a.txt"), Pair.of("bare/too/b.txt", "bare/too/b.txt"));
    }

    @Test
    void brokenAndCircularLinksAreErrors() throws IOException {
        Files.createSymbolicLink(file("one/a", "").resolveSibling("b"), directory.resolve("gone"));
        assertFails(ctx.textFile(directory.resolve("one")), "one/b", "link");
        Files.createSymbolicLink(file("two/a", "").resolveSibling("loop"), directory.resolve("two"));
        assertFails(
                ctx.textFile(directory.resolve("two"), FileOptions.defaults().recursive()), "loop", "link");
    }

    @Test
    void wholeFilesAreKeyedFromTheBase() {
        file("in/x/a.bin", new byte[] {0, -1, 10});
        file("in/x/empty.bin", "");
        List<Pair<String, byte[]>> files =
                ctx.binaryFiles(directory + "/in/*/*.bin").collect();
        assertThat(files).extracting(Pair::first).containsExactly("x/a.bin", "x/empty.bin");
        assertThat(files).extracting(Pair::second).containsExactly(new byte[] {0, -1, 10}, new byte[0]);
        assertThat(ctx.wholeTextFiles(file("t.txt", "\uFEFFa\r\nb\n")).collect())
                .containsExactly(Pair.of("t.txt", "a\r\nb\n"));
        assertFails(ctx.wholeTextFiles(file("u.txt", new byte[] {'\n', -1})), "u.txt, line 2", "encoding");
    }

    @Test
    void directoriesFillComponents() {
        file("day=2024-03-01/shop_name=a%2Fb/part.csv", "cents\n1\n");
        file("day=2024-03-02/shop_name=__HIVE_DEFAULT_PARTITION__/part.csv", "cents\n2\n");
        file("day=2024-03-03/shop_name=x/part.csv", "cents,shop name\n3,own\n");
        assertThat(ctx.read(directory, Csv.of(Sale.class)).collect())
                .containsExactly(
                        new Sale(LocalDate.of(2024, 3, 1), "a/b", 1),
                        new Sale(LocalDate.of(2024, 3, 2), null, 2),
                        new Sale(LocalDate.of(2024, 3, 3), "own", 3));
        assertThat(ctx.read(
                                file("day=2024-03-04/part.csv", "north,4\n"),
                                Csv.of(Sale.class).noHeader())
                        .collect())
                .containsExactly(new Sale(LocalDate.of(2024, 3, 4), "north", 4));
        assertFails(ctx.read(file("day=soon/part.csv", "cents,shopName\n5,x\n"), Csv.of(Sale.class)), "day=", "soon");
    }

    @Test
    void smallFilesPackInOrder() {
        List<String> names =
                IntStream.range(1000, 2000).mapToObj(Integer::toString).toList();
        named(names.toArray(String[]::new));
        Pipe<String> lines = ctx.textFile(directory);
        assertThat(lines.numPartitions()).isEqualTo(4);
        assertThat(lines.collect()).isEqualTo(names);
    }

    /** Makes files that each hold their own name. */
    private void named(String... names) {
        for (String name : names) {
            file(name, name.equals("_SUCCESS") ? "" : name);
        }
    }

    private List<String> glob(String pattern) {
        return ctx.textFile(directory + "/" + pattern).collect();
    }
}
