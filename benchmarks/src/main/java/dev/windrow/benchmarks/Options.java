package dev.windrow.benchmarks;

import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.job.Names;
import dev.windrow.benchmarks.job.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run",
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Runs each job on each engine in a JVM of its own, and checks that the answers agree.")
final class Options {
    static final Path CHECKOUT = Path.of(System.getProperty("checkout", "."));

    @Parameters(paramLabel = "JOB", description = "Jobs or suites, as listed below, or 'all'. Default: core.")
    List<String> jobNames = List.of();

    @Option(names = "--engines", paramLabel = "ENGINE", split = ",", description = "Default: all that run the job.")
    List<String> engineNames = List.of();

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Rows of events; other inputs scale with it. Default: the suite's.")
    @Nullable
    Long rows;

    @Option(names = "--heap", paramLabel = "SIZE", description = "As for -Xmx. Default: the suite's.")
    @Nullable
    String heap;

    @Option(names = "--threads", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}, one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--runs", paramLabel = "N", description = "The best one counts. Default: 4, or 1 for memory.")
    @Nullable
    Integer runs;

    @Option(names = "--process", description = "Time whole processes that run the job once, from outside.")
    boolean process;

    @Option(names = "--seasoned", description = "Run fifty other pipelines in Windrow's JVM first.")
    boolean seasoned;

    @Option(names = "--jfr", description = "Record Windrow's runs as JOB.jfr beside the figures.")
    boolean jfr;

    @Option(names = "-J", paramLabel = "OPTION", description = "For every engine's JVM, as in -J-XX:+UseParallelGC.")
    List<String> jvmOptions = List.of();

    @Option(names = "--data", paramLabel = "DIR", description = "Keeps the inputs. Default: benchmarks/target/data.")
    Path data = CHECKOUT.resolve("benchmarks/target/data");

    @Option(
            names = "--output",
            paramLabel = "DIR",
            description = "Gets figures.csv and chart.svg. Default: benchmarks/target/results.")
    Path output = CHECKOUT.resolve("benchmarks/target/results");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this.")
    boolean help;

    /** What can be named, for the end of the help. */
    static String choices() {
        StringJoiner text = new StringJoiner("%n", "%nSuites, with their rows, heap and jobs:%n", "");
        for (Suite suite : Suite.values()) {
            text.add(String.format(Locale.ROOT, "  %s (%,d rows, %s)", Names.of(suite), suite.rows(), suite.heap()));
            suite.jobs().forEach(job -> text.add(String.format("    %-22s%s", Names.of(job), job.title())));
        }
        return text.add("Engines: " + Stream.of(Engine.values()).map(Names::of).collect(Collectors.joining(", ")))
                .toString();
    }

    void validate() {
        if (threads < 1 || (runs != null && runs < 1) || (rows != null && rows < 100)) {
            throw new IllegalArgumentException("--threads and --runs must be at least 1, and --rows at least 100");
        }
        for (Job job : jobs()) {
            if (engines(job).isEmpty()) {
                throw new IllegalArgumentException("None of the chosen engines runs " + Names.of(job));
            }
        }
    }

    List<Job> jobs() {
        return jobNames.isEmpty()
                ? Suite.CORE.jobs()
                : jobNames.stream()
                        .flatMap(name -> jobsNamed(name).stream())
                        .distinct()
                        .sorted()
                        .toList();
    }

    private static List<Job> jobsNamed(String name) {
        return name.equals("all")
                ? List.of(Job.values())
                : Names.find(Suite.values(), name)
                        .map(Suite::jobs)
                        .or(() -> Names.find(Job.values(), name).map(List::of))
                        .orElseThrow(() -> new IllegalArgumentException("There is no job or suite '" + name + "'"));
    }

    List<Engine> engines(Job job) {
        Stream<Engine> chosen = engineNames.isEmpty()
                ? Stream.of(Engine.values())
                : engineNames.stream()
                        .map(name -> Names.find(Engine.values(), name)
                                .orElseThrow(() -> new IllegalArgumentException("There is no engine '" + name + "'")));
        return chosen.filter(engine -> engine.runs(job.suite())).distinct().toList();
    }

    /** The tiny job stays tiny. */
    long rows(Job job) {
        return rows == null || job.suite() == Suite.LATENCY ? job.suite().rows() : rows;
    }

    /** Spark refuses to start on a small heap, so it always has that of the core suite. */
    String heap(Job job, Engine engine) {
        return heap != null ? heap : (engine.needsSpark() ? Suite.CORE : job.suite()).heap();
    }

    int runs(Job job) {
        if (runs != null) {
            return runs;
        }
        return job.suite() == Suite.MEMORY ? 1 : 4;
    }

    /** The command is a process of its own, which the contender starts and so times. */
    boolean timesProcess(Job job, Engine engine) {
        return job.isCommand() ? engine != Engine.WINDROW : job == Job.TINY || (process && job != Job.WARM);
    }
}
