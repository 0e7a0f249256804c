package dev.windrow.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Finds and runs the programs of servers. */
final class Programs {
    /** If this variable is set, a missing server is a failure, and no reason to skip. */
    private static final String REQUIRED = "WINDROW_REQUIRE_SERVERS";

    private static final String LOG = "server.log";
    private static final long START_NANOS = TimeUnit.SECONDS.toNanos(90);
    private static final Set<String> MISSED = ConcurrentHashMap.newKeySet();

    private Programs() {}

    /** Looks on the PATH and then in other directories, and says once if the program is missing. */
    static Optional<Path> find(String name, Path... others) {
        Optional<Path> found = Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(others))
                .map(directory -> directory.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty() && System.getenv(REQUIRED) != null) {
            throw new IllegalStateException(name + " is not on the PATH, and " + REQUIRED + " is set.");
        }
        if (found.isEmpty() && MISSED.add(name)) {
            System.err.println("Skipping the tests that need " + name + ", which is not on the PATH.");
        }
        return found;
    }

    /** Different ports that were free a moment ago. */
    static int[] freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            }
            return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }

    /** Runs a program to its end. */
    static void run(List<String> command, Path directory) throws IOException {
        Process program = launch(command, directory).onExit().join();
        if (program.exitValue() != 0) {
            throw new IOException(command + " failed:\n" + Files.readString(directory.resolve(LOG)));
        }
    }

    private static Process launch(List<String> command, Path directory) throws IOException {
        return new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(LOG).toFile())
                .start();
    }

    /** Starts a server and waits until {@code ready} gives true. When the JVM ends, so do it and its directory. */
    static void start(List<String> command, Path directory, Callable<Boolean> ready) throws IOException {
        Process server = launch(command, directory);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, directory)));
        long start = System.nanoTime();
        while (!answers(ready)) {
            if (!server.isAlive() || System.nanoTime() - start > START_NANOS) {
                throw new IOException(command.get(0) + " did not start:\n" + Files.readString(directory.resolve(LOG)));
            }
            pause(100);
        }
    }

    private static boolean answers(Callable<Boolean> ready) {
        try {
            return ready.call();
        } catch (Exception e) {
            return false;
        }
    }

    private static void stop(Process server, Path directory) {
        List<ProcessHandle> children = server.descendants().toList();
        server.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
