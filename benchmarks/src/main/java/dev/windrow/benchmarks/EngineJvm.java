package dev.windrow.benchmarks;

import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.job.Names;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts the JVMs in which an engine runs jobs. All get the default collector, and the heap of the suite. */
final class EngineJvm {
    private final Engine engine;
    private final Options options;
    private final List<Path> jars;

    EngineJvm(Engine engine, Options options) throws IOException, InterruptedException {
        this.engine = engine;
        this.options = options;
        String module = engine.needsSpark() ? "benchmarks/spark" : "benchmarks";
        run(List.of(Options.CHECKOUT.resolve("config/build").toString(), module));
        try (Stream<Path> files = Files.list(Options.CHECKOUT.resolve(module).resolve("target/launcher/lib"))) {
            jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted(Comparator.comparing(jar -> searchOrder(jar, engine)))
                    .toList();
        }
    }

    /** A JVM opens each jar that it searches, so an engine's own come first, as they would in a program that has no other. */
    private static String searchOrder(Path jar, Engine engine) {
        String name = String.valueOf(jar.getFileName());
        if (name.matches(engine == Engine.DUCKDB ? "(benchmarks|duckdb).*" : "(benchmarks|windrow-core).*")) {
            return "0" + name;
        }
        return (name.matches("(windrow-|asm-|parquet-format-).*") ? "1" : "2") + name;
    }

    Measurement measure(Job job, Path data) throws IOException, InterruptedException {
        if (!options.timesProcess(job, engine)) {
            return fork(job, data).reported();
        }
        List<Measurement> processes = new ArrayList<>();
        for (int run = 0; run < options.runs(job); run++) {
            Forked forked = fork(job, data);
            Measurement reported = forked.reported();
            processes.add(
                    new Measurement(forked.processNanos() - reported.digestNanos(), reported.digest(), 0, Double.NaN));
        }
        return Measurement.fastestFirst(processes).get(0);
    }

    private record Forked(Measurement reported, long processNanos) {}

    private Forked fork(Job job, Path data) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(data, "scratch");
        try {
            List<String> command = javaCommand(job, scratch);
            command.addAll(List.of(
                    ForkedMain.class.getName(),
                    engine.name(),
                    job.name(),
                    data.toString(),
                    scratch.toString(),
                    Integer.toString(options.threads),
                    Integer.toString(options.timesProcess(job, engine) ? 1 : options.runs(job)),
                    Boolean.toString(
                            options.seasoned && engine == Engine.WINDROW && !options.timesProcess(job, engine))));
            long start = System.nanoTime();
            run(command);
            long nanos = System.nanoTime() - start;
            return new Forked(Measurement.readFrom(scratch.resolve(ForkedMain.RESULT_FILE)), nanos);
        } finally {
            Files.delete(Directories.empty(scratch));
        }
    }

    private List<String> javaCommand(Job job, Path scratch) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xmx" + options.heap(job, engine));
        command.add("-Djava.io.tmpdir=" + scratch);
        if (job.isCommand()) {
            command.add("-Dcheckout=" + Options.CHECKOUT);
        }
        command.add("--enable-native-access=ALL-UNNAMED");
        if (engine == Engine.STREAMS) {
            // The calling thread works too.
            command.add("-Djava.util.concurrent.ForkJoinPool.common.parallelism=" + (options.threads - 1));
        }
        if (engine.needsSpark()) {
            command.addAll(sparkOptions());
        }
        if ((engine == Engine.WINDROW || engine == Engine.WINDROW_ON_SPARK) && options.jfr) {
            command.addAll(List.of(
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:+DebugNonSafepoints",
                    "-Xlog:jfr+startup=off",
                    "-XX:StartFlightRecording=settings=profile,filename="
                            + options.output.resolve(
                                    Names.of(job) + (engine.needsSpark() ? "-on-spark.jfr" : ".jfr"))));
        }
        command.addAll(options.jvmOptions);
        command.add("-cp");
        command.add(jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        return command;
    }

    /** The flags that spark-submit would add. */
    private List<String> sparkOptions() throws IOException {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = jars.get(i).toUri().toURL();
        }
        try (URLClassLoader spark = new URLClassLoader(urls)) {
            Object flags = spark.loadClass("org.apache.spark.launcher.JavaModuleOptions")
                    .getMethod("defaultModuleOptions")
                    .invoke(null);
            return List.of(flags.toString().split(" "));
        } catch (ReflectiveOperationException e) {
            throw new IOException("Cannot ask Spark for its JVM options", e);
        }
    }

    private static void run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process process = builder.start();
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        int status = process.waitFor();
        Runtime.getRuntime().removeShutdownHook(stop);
        if (status != 0) {
            throw new IOException(command.get(0) + " ended with status " + status);
        }
    }
}
