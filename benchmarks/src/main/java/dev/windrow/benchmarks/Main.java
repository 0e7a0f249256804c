package dev.windrow.benchmarks;

import dev.windrow.benchmarks.data.DataCache;
import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.job.Names;
import dev.windrow.benchmarks.report.Chart;
import dev.windrow.benchmarks.report.Figure;
import dev.windrow.benchmarks.report.FigureFile;
import dev.windrow.benchmarks.report.FigureTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;

/** {@code benchmarks/run}. It fails if any engine did, or if two answers differ. */
public final class Main {
    private final Options options;
    private final Map<Engine, EngineJvm> jvms = new EnumMap<>(Engine.class);
    private final List<Figure> figures = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    private Main(Options options) {
        this.options = options;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Options options = new Options();
        CommandLine command = new CommandLine(options);
        command.getCommandSpec().usageMessage().footer(Options.choices());
        try {
            command.parseArgs(arguments);
            options.validate();
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            System.err.println(e.getMessage() + ". See 'benchmarks/run --help'.");
            System.exit(2);
        }
        if (options.help) {
            command.usage(System.out);
        } else if (!new Main(options).run()) {
            System.exit(1);
        }
    }

    private boolean run() throws IOException, InterruptedException {
        Files.createDirectories(options.output);
        for (Job job : options.jobs()) {
            measure(job);
        }
        String conditions = conditions();
        System.out.println(conditions);
        System.out.print(FigureTable.of(figures));
        FigureFile.write(figures, conditions, options.output.resolve("figures.csv"));
        Files.writeString(options.output.resolve("chart.svg"), Chart.of(figures, conditions));
        System.out.println("\nfigures.csv and chart.svg are in " + options.output);
        faults.forEach(fault -> System.out.println("FAILED: " + fault));
        return faults.isEmpty();
    }

    private void measure(Job job) throws IOException, InterruptedException {
        Path data = new DataCache(options.data.toAbsolutePath()).provide(job.inputs(), options.rows(job));
        Map<Engine, Long> digests = new EnumMap<>(Engine.class);
        List<Figure> measured = new ArrayList<>();
        for (Engine engine : options.engines(job)) {
            if (!jvms.containsKey(engine)) {
                jvms.put(engine, new EngineJvm(engine, options));
            }
            try {
                Measurement result = Objects.requireNonNull(jvms.get(engine)).measure(job, data);
                Figure figure = new Figure(
                        job, engine.title(), options.rows(job), options.heap(job, engine), result.nanos() / 1e9);
                System.err.println(Names.of(job) + " on " + engine.title() + ": " + figure.time()
                        + (Double.isNaN(result.serialShare())
                                ? ""
                                : String.format(Locale.ROOT, ", %.1f%% serial", 100 * result.serialShare())));
                digests.put(engine, result.digest());
                measured.add(figure);
            } catch (IOException e) {
                faults.add(Names.of(job) + " on " + engine.title() + ": " + e.getMessage());
            }
        }
        // The time of a wrong answer is no figure.
        if (Set.copyOf(digests.values()).size() > 1) {
            faults.add("the answers to " + Names.of(job) + " differ: " + digests);
        } else {
            figures.addAll(measured);
        }
    }

    private String conditions() {
        return String.format(
                Locale.ROOT,
                "Threads: %d of %d, Java %s, %s %s%s%s",
                options.threads,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                options.process ? ", as whole processes" : options.seasoned ? ", after fifty other pipelines" : "",
                options.jvmOptions.isEmpty() ? "" : ", " + String.join(" ", options.jvmOptions));
    }
}
