package dev.windrow.behaviour.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What replaces something private is private, while it is written and afterwards. */
class PermissionsTest extends WritingTest {
    private static void chmod(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static boolean showsRows(File file) throws IOException {
        if (!file.exists() || !mode(file.toPath()).substring(3).contains("r")) {
            return false;
        }
        for (File child : file.isDirectory() ? file.listFiles() : new File[0]) {
            if (showsRows(child)) {
                return true;
            }
        }
        return file.isFile() && file.length() > 0;
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out"})
    void stagedRowsAreHiddenFromOthers(String name) throws IOException {
        Path out = directory.resolve("shared/" + name);
        sales(1, 2).write(out, SALES);
        chmod(out, "rwx------");
        String shared = out.getParent().toString();

        sales(2, 40_000)
                .filter(sale -> sale.id() % 20_000 != 19_999
                        || !showsRows(Path.of(shared).toFile()))
                .overwrite(out, SALES);
        assertThat(salesByDay(out)).isEqualTo(Map.of(2, 40_000));
        assertThat(mode(out)).isEqualTo("rwx------");
    }

    @Test
    void eachLevelKeepsItsOwnAndWhatIsNewIsAsPrivateAsAnyOfTheOld() throws IOException {
        Path out = directory.resolve("out");
        writeTwoDays(out);
        chmod(out, "rwxr-xr-x");
        chmod(out.resolve("day=2025-01-01"), "rwxr-x---");
        chmod(out.resolve("day=2025-01-01/part-00000.csv"), "rw-r--r--");
        chmod(out.resolve("day=2025-01-02/part-00000.csv"), "rw-rw-r--");
        ctx.run(sales(1, 1)
                .union(sales(2, 1))
                .union(sales(3, 1))
                .output(out, SALES)
                .partitionedBy("day", Sale::day)
                .overwriting());

        assertThat(mode(out)).isEqualTo("rwxr-xr-x");
        assertThat(mode(out.resolve("day=2025-01-01"))).isEqualTo("rwxr-x---");
        assertThat(mode(out.resolve("day=2025-01-02/part-00000.csv"))).isEqualTo("rw-rw-r--");
        assertThat(mode(out.resolve("day=2025-01-03"))).isEqualTo("rwxr-x---");
        assertThat(mode(out.resolve("day=2025-01-03/part-00000.csv"))).isEqualTo("rw-r-----");

        sales(1, 2).overwrite(out, SALES);
        assertThat(mode(out.resolve("part-00001.csv"))).isEqualTo("rw-r-----");
    }

    private static String run(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"out.csv, out.csv", "out, out", "out, out/part-00001.csv"})
    void whatIsSharedWithOneUserIsNotOpenedToTheGroup(String name, String shared) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")));
        Path out = directory.resolve(name);
        String path = directory.resolve(shared).toString();
        sales(1, 2).write(out, SALES);
        assumeTrue(run("setfacl", "-m", "g::---,o::---,u:4321:rX", path).isEmpty());
        String before = run("getfacl", "-np", path);

        sales(2, 3).overwrite(out, SALES);
        assertThat(run("getfacl", "-np", path))
                .contains("user:4321:r", "group::---")
                .isEqualTo(before);
        assertThat(salesByDay(out)).isEqualTo(Map.of(2, 3));
    }

    @Test
    void onePrivatePartMakesAllPrivateSinceRowsMove() throws IOException {
        Path out = directory.resolve("out");
        sales(1, 2).write(out, SALES);
        chmod(out.resolve("part-00001.csv"), "rw-------");
        sales(1, 9).repartition(3).overwrite(out, SALES);

        assertThat(List.of("part-00000.csv", "part-00002.csv"))
                .allSatisfy(part -> assertThat(mode(out.resolve(part))).isEqualTo("rw-------"));
    }

    @Test
    void aFileAndADirectoryPassTheirPrivacyToEachOther() throws IOException {
        Path out = put(directory.resolve("out.csv"), "secret");
        chmod(out, "rw-------");
        sales(1, 2).overwrite(out + "/", SALES);
        assertThat(mode(out)).isEqualTo("rwx------");

        chmod(out.resolve("part-00000.csv"), "rw-r--r--");
        chmod(out.resolve("part-00001.csv"), "rw-r--r--");
        sales(1, 2).overwrite(out.toString(), SALES);
        assertThat(mode(out)).isEqualTo("rw-------");
    }

    @Test
    void theOwnerAndTheGroupAreKept() throws IOException {
        assumeTrue(Files.getAttribute(directory, "unix:uid").equals(0), "Only root can give a file away.");
        Path out = directory.resolve("out");
        sales(1, 2).coalesce(1).write(out, SALES);
        List<Path> paths = List.of(out, out.resolve("part-00000.csv"));
        for (Path path : paths) {
            Files.setAttribute(path, "unix:uid", 4001);
            Files.setAttribute(path, "unix:gid", 4002);
        }
        sales(1, 2).overwrite(out, SALES);

        assertThat(paths)
                .allSatisfy(path -> assertThat(Files.readAttributes(path, "unix:uid,gid"))
                        .isEqualTo(Map.of("uid", 4001, "gid", 4002)));
    }
}
