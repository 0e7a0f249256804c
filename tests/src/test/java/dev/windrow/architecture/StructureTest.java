package dev.windrow.architecture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.library.cycle_detection.CycleDetector;
import com.tngtech.archunit.library.cycle_detection.Edge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Rules for every module. Each is shown to fail on a few made-up files. */
class StructureTest {
    private static final List<JavaFile> PROJECT = JavaFile.all();

    /** The one class of each public package that may name internal ones. */
    private static final Set<String> FACTORIES = Set.of(
            "dev.windrow.CoreFactory",
            "dev.windrow.aggregate.AggregatorFactory",
            "dev.windrow.io.IoFactory",
            "dev.windrow.schema.SchemaFactory",
            "dev.windrow.json.JsonLinesFactory",
            "dev.windrow.parquet.ParquetFactory",
            "dev.windrow.avro.AvroFactory",
            "dev.windrow.table.TableFactory",
            "dev.windrow.iceberg.IcebergFactory",
            "dev.windrow.spark.SparkEngineFactory");

    /** They name each other, as when {@code Keyed} takes an {@code Aggregator}, which takes an {@code Fn}. */
    private static final Set<String> CORE_API = Set.of("dev.windrow", "dev.windrow.aggregate", "dev.windrow.io");

    private static boolean isInternal(String packageName) {
        return packageName.startsWith("dev.windrow.internal.");
    }

    private static boolean isShipped(JavaFile file) {
        return file.module().startsWith("windrow-");
    }

    private static boolean isApi(JavaFile file) {
        return isShipped(file) && !file.module().equals("windrow-cli") && !isInternal(file.packageName());
    }

    private static String slice(String packageName) {
        return CORE_API.contains(packageName) ? "dev.windrow" : packageName;
    }

    private static JavaFile madeUp(String name, String text) {
        return JavaFile.of("windrow-core", "dev.windrow." + name, text);
    }

    /** Each cycle, as the files that make its edges. */
    private static List<String> cycles(List<JavaFile> files) {
        Map<List<String>, Set<String>> makers = new HashMap<>();
        for (JavaFile file : files) {
            for (String used : file.packagesUsed()) {
                boolean allowed = FACTORIES.contains(file.className()) && isInternal(used);
                if (!allowed && !slice(used).equals(slice(file.packageName()))) {
                    makers.computeIfAbsent(List.of(slice(file.packageName()), slice(used)), unused -> new TreeSet<>())
                            .add(file.simpleName());
                }
            }
        }
        Set<String> packages = new HashSet<>();
        List<Edge<String>> edges = new ArrayList<>();
        for (List<String> ends : makers.keySet()) {
            packages.addAll(ends);
            edges.add(Edge.create(ends.get(0), ends.get(1)));
        }
        return CycleDetector.detectCycles(packages, edges).stream()
                .map(cycle -> cycle.getEdges().stream()
                        .map(edge -> edge.getOrigin() + makers.get(List.of(edge.getOrigin(), edge.getTarget())))
                        .toList()
                        .toString())
                .toList();
    }

    /**
     * A class that names no internal type has none in a signature, a supertype or a {@code permits} clause. A factory
     * is final and not public, so nothing of it shows either.
     */
    private static List<String> exposingInternals(List<JavaFile> files) {
        return files.stream()
                .filter(StructureTest::isApi)
                .filter(file -> FACTORIES.contains(file.className())
                        ? !file.code().contains("\nfinal class " + file.simpleName())
                        : file.packagesUsed().stream().anyMatch(StructureTest::isInternal))
                .map(JavaFile::simpleName)
                .toList();
    }

    private static Map<String, List<String>> sharedNames(List<JavaFile> files) {
        Map<String, List<String>> packages = files.stream()
                .filter(StructureTest::isShipped)
                .collect(groupingBy(JavaFile::simpleName, TreeMap::new, mapping(JavaFile::packageName, toList())));
        packages.values().removeIf(homes -> homes.size() == 1);
        return packages;
    }

    /** A record's assembled code is no copy of a class. */
    private static List<String> copyingClassesOutsideTheCompiler(List<JavaFile> files) {
        return files.stream()
                .filter(file -> !file.simpleName().equals("RecordAssembler"))
                .filter(file -> !file.packageName().equals("dev.windrow.internal.compiler"))
                .filter(file -> file.code().contains("defineHiddenClass"))
                .map(JavaFile::simpleName)
                .toList();
    }

    @Test
    void everyModuleAndEveryFactoryIsSeen() {
        assertThat(PROJECT)
                .extracting(JavaFile::className)
                .containsAll(FACTORIES)
                .contains("dev.windrow.cli.Main", "dev.windrow.benchmarks.Main");
    }

    @Test
    void packagesHaveNoCycles() {
        assertThat(cycles(PROJECT)).isEmpty();

        JavaFile inner = madeUp("internal.a.Inner", "import dev.windrow.io.Format;");
        assertThat(cycles(List.of(inner, madeUp("CoreFactory", "import dev.windrow.internal.a.Inner;"))))
                .isEmpty();
        assertThat(cycles(List.of(inner, madeUp("Pipe", "import dev.windrow.internal.a.Inner;"))))
                .hasSize(1);
        assertThat(cycles(List.of(
                        madeUp("internal.a.First", "import dev.windrow.internal.a.b.Second;"),
                        madeUp("internal.a.b.Second", "import static dev.windrow.internal.c.Third.make;"),
                        madeUp(
                                "internal.c.Third",
                                "char quote = '\"'; dev.windrow.internal.a.First first = f(\"\");"))))
                .singleElement()
                .asString()
                .contains("First", "Second", "Third");
    }

    @Test
    void onlyTheFactoriesOfPublicPackagesNameInternalTypes() {
        assertThat(exposingInternals(PROJECT)).isEmpty();

        assertThat(exposingInternals(List.of(
                        madeUp(
                                "Result",
                                "import dev.windrow.internal.a.Inner; public class Result { public Inner get(); }"),
                        madeUp("Child", "public class Child extends dev.windrow.internal.a.Inner {}"),
                        madeUp("Parent", "public sealed interface Parent permits dev.windrow.internal.a.Inner {}"),
                        madeUp("Remark", "/** Unlike dev.windrow.internal.a.Inner. */ public class Remark {}"),
                        madeUp("CoreFactory", "\npublic final class CoreFactory {}"))))
                .containsExactly("Result", "Child", "Parent", "CoreFactory");
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(sharedNames(PROJECT)).isEmpty();

        assertThat(sharedNames(List.of(
                        madeUp("internal.a.Twin", ""),
                        JavaFile.of("windrow-avro", "dev.windrow.internal.avro.Twin", ""),
                        madeUp("internal.a.Single", ""))))
                .containsOnlyKeys("Twin");
    }

    @Test
    void onlyTheCompilerCopiesClasses() {
        assertThat(copyingClassesOutsideTheCompiler(PROJECT)).isEmpty();

        String defines = "lookup.defineHiddenClass(bytes, true);";
        assertThat(copyingClassesOutsideTheCompiler(List.of(
                        madeUp("internal.compiler.Inside", defines), madeUp("internal.codec.Outside", defines))))
                .containsExactly("Outside");
    }
}
