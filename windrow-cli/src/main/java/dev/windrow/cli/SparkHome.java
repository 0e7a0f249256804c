package dev.windrow.cli;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Spark that {@code SPARK_HOME} names: a whole distribution, or no more than its {@code jars} folder. */
record SparkHome(Path directory) {
    static SparkHome find() {
        String name = System.getenv("SPARK_HOME");
        if (name == null || name.isEmpty()) {
            throw CommandException.failure("--spark needs a Spark. Set SPARK_HOME to where one is installed.");
        }
        if (!Files.isDirectory(Path.of(name, "jars"))) {
            throw CommandException.failure(
                    "SPARK_HOME is " + name + ", which has no jars folder. Set it to where Spark is installed.");
        }
        return new SparkHome(Path.of(name).toAbsolutePath());
    }

    List<Path> jars() throws IOException {
        return Library.jarsIn(directory.resolve("jars"));
    }

    /** Spark's launcher cannot tell without a distribution's scripts. */
    private String scalaVersion() throws IOException {
        return jars().stream().anyMatch(jar -> String.valueOf(jar.getFileName()).startsWith("spark-core_2.12"))
                ? "2.12"
                : "2.13";
    }

    /** The command that runs {@code spark-submit}. A Spark on this machine alone listens to this machine alone. */
    ProcessBuilder submit(List<String> arguments, boolean local) throws IOException {
        ProcessBuilder builder = new ProcessBuilder();
        Map<String, String> environment = builder.environment();
        environment.put("SPARK_HOME", directory.toString());
        environment.putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
        environment.putIfAbsent("SPARK_SCALA_VERSION", scalaVersion());
        // These jars are shipped. Ahead of Spark's own, they could break it.
        environment.remove("CLASSPATH");
        if (local) {
            environment.putIfAbsent("SPARK_LOCAL_IP", "127.0.0.1");
            environment.putIfAbsent("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
        }
        Path script = directory.resolve("bin/spark-submit");
        if (Files.isExecutable(script)) {
            return builder.command(concat(List.of(script.toString()), arguments));
        }
        return builder.command(askLauncher(builder, arguments));
    }

    /** Does what the script would. Spark's launcher prints a line of one NUL, then each word and a NUL. */
    private List<String> askLauncher(ProcessBuilder builder, List<String> arguments) throws IOException {
        List<String> launcher = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                directory.resolve("jars") + File.separator + "*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit");
        Process process = builder.command(concat(launcher, arguments))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        int start = output.indexOf("\0\n");
        if (process.onExit().join().exitValue() != 0 || start < 0) {
            throw CommandException.failure("the Spark in " + directory + " could not be started.");
        }
        return List.of(output.substring(start + 2, output.length() - 1).split("\0", -1));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
