package dev.windrow;

import dev.windrow.io.FileOptions;
import dev.windrow.io.Format;
import dev.windrow.io.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of every job: it makes pipes, and owns the memory, temporary files and engine that run them. It is
 * thread-safe, and several may be open at once. Making a pipe reads nothing; files are listed and read by actions.
 */
public abstract class Context implements AutoCloseable {
    /** Only Windrow extends this class. */
    protected Context() {}

    /** The same as {@code builder().build()}. */
    public static Context create() {
        return builder().build();
    }

    /** A builder that starts from the {@code windrow.*} system properties. */
    public static Builder builder() {
        return CoreFactory.contextBuilder();
    }

    /** No rows and no partitions. */
    public abstract <T extends @Nullable Object> Pipe<T> empty();

    /** The list's values in order, as they are now. It holds a copy of the list. */
    public abstract <T extends @Nullable Object> Pipe<T> parallelize(List<T> values);

    /** As {@link #parallelize(List)}, cut into slices as Spark cuts them: 10 values into 3 is 3, 3 and 4. */
    public abstract <T extends @Nullable Object> Pipe<T> parallelize(List<T> values, int partitions);

    /** The rows of each pipe in turn, with their partitions. No shuffle, nothing held. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final <T extends @Nullable Object> Pipe<T> union(Pipe<? extends T>... pipes) {
        return union(Arrays.asList(pipes));
    }

    /** The rows of each pipe in turn, with their partitions. No shuffle, nothing held. */
    public abstract <T extends @Nullable Object> Pipe<T> union(List<? extends Pipe<? extends T>> pipes);

    /** 0 up to but not including {@code end}. */
    public Pipe<Long> range(long end) {
        return range(0, end, 1);
    }

    /** {@code start} up to but not including {@code end}. */
    public Pipe<Long> range(long start, long end) {
        return range(start, end, 1);
    }

    /** {@code start}, {@code start + step} and so on, short of {@code end}. The step may be negative, but not zero. */
    public abstract Pipe<Long> range(long start, long end, long step);

    /** As {@link #range(long, long, long)}, in so many partitions. */
    public abstract Pipe<Long> range(long start, long end, long step, int partitions);

    /** {@code start + i * step} for i = 0, 1 and so on, short of {@code end}: (1, 1.3, 0.1) has three values. */
    public abstract Pipe<Double> rangeDouble(double start, double end, double step);

    /** The same values as {@link #rangeDouble(double, double, double)}, in so many partitions. */
    public abstract Pipe<Double> rangeDouble(double start, double end, double step, int partitions);

    /** The lines of a file, directory or glob, in path order and without their line ends. It holds a line at a time. */
    public Pipe<String> textFile(String path) {
        return textFile(path, FileOptions.defaults());
    }

    /** As {@link #textFile(String)}. */
    public Pipe<String> textFile(Path path) {
        return textFile(path, FileOptions.defaults());
    }

    /** As {@link #textFile(String)}. */
    public abstract Pipe<String> textFile(Path path, FileOptions options);

    /** As {@link #textFile(String)}. */
    public abstract Pipe<String> textFile(String path, FileOptions options);

    /** Each file's path, relative to the base and with {@code /}, and its text, in path order. Each must fit the heap. */
    public Pipe<Pair<String, String>> wholeTextFiles(String path) {
        return wholeTextFiles(path, FileOptions.defaults());
    }

    /** As {@link #wholeTextFiles(String)}. */
    public Pipe<Pair<String, String>> wholeTextFiles(Path path) {
        return wholeTextFiles(path, FileOptions.defaults());
    }

    /** As {@link #wholeTextFiles(String)}. */
    public abstract Pipe<Pair<String, String>> wholeTextFiles(Path path, FileOptions options);

    /** As {@link #wholeTextFiles(String)}. */
    public abstract Pipe<Pair<String, String>> wholeTextFiles(String path, FileOptions options);

    /** Each file's path, relative to the base and with {@code /}, and its bytes, in path order. Each must fit the heap. */
    public Pipe<Pair<String, byte[]>> binaryFiles(String path) {
        return binaryFiles(path, FileOptions.defaults());
    }

    /** As {@link #binaryFiles(String)}. */
    public Pipe<Pair<String, byte[]>> binaryFiles(Path path) {
        return binaryFiles(path, FileOptions.defaults());
    }

    /** As {@link #binaryFiles(String)}. */
    public abstract Pipe<Pair<String, byte[]>> binaryFiles(Path path, FileOptions options);

    /** As {@link #binaryFiles(String)}. */
    public abstract Pipe<Pair<String, byte[]>> binaryFiles(String path, FileOptions options);

    /** The rows of a file, directory or glob, in path order. Large files are read by several threads, in bounded memory. */
    public <T> Pipe<T> read(String path, Format<T> format) {
        return read(path, format, FileOptions.defaults());
    }

    /** As {@link #read(String, Format)}. */
    public <T> Pipe<T> read(Path path, Format<T> format) {
        return read(path, format, FileOptions.defaults());
    }

    /** As {@link #read(String, Format)}. */
    public abstract <T> Pipe<T> read(Path path, Format<T> format, FileOptions options);

    /** As {@link #read(String, Format)}. */
    public abstract <T> Pipe<T> read(String path, Format<T> format, FileOptions options);

    /** The rows of a source of your own, in the order of its splits. Each action reads it anew. */
    public abstract <T extends @Nullable Object> Pipe<T> read(Source<T> source);

    /** The counter of this name. */
    public abstract Counter counter(String name);

    /** Ships read-only data, as it is now, to each JVM once. It must fit the heap. */
    public abstract <T extends @Nullable Object> Broadcast<T> broadcast(T data);

    /** Writes the outputs in one job, which computes what they share once. None appears unless every function succeeds. */
    public abstract void run(Output<?>... outputs);

    /** The figures of this thread's latest action, whether or not it succeeded. If it has run none, of any thread's. */
    public abstract RunReport lastRun();

    /** Stops running jobs, and frees caches and temporary files. */
    @Override
    public abstract void close();

    /** A context's settings. Each starts from the system property {@code windrow.} and its name, if that is set. */
    public abstract static class Builder {
        /** Only Windrow extends this class. */
        protected Builder() {}

        /**
         * How many threads run each job on the embedded engine. The default is one for each core, and four while
         * they read from S3. Beyond two, no more are used than one for each 32 MB of heap. In a stage that
         * reads 8 MB or more, threads beyond the number of cores start only when the others leave cores idle.
         */
        public abstract Builder threads(int count);

        /** The heap that jobs may fill before they spill. By default all contexts share half of it. */
        public abstract Builder memory(long bytes);

        /** Where to spill. The default is {@code java.io.tmpdir}. */
        public abstract Builder tempDirectory(Path directory);

        /** The partitions of ranges, lists and shuffles that are given no other number. It does not limit threads. */
        public abstract Builder defaultParallelism(int partitions);

        /** Encodes this class, and its subclasses, with a codec of your own. */
        public abstract <T> Builder codec(Class<T> type, Codec<T> codec);

        /**
         * For unit tests: makes the embedded engine behave like a hostile cluster. Functions go through the serializer
         * and values through their codecs, orders that are not promised are scrambled, everything spills, and each
         * task runs twice. A job then fails on a capture that cannot travel or that a function changes, on a function
         * that is not deterministic, and on a combiner that is not associative or commutative. It is many times slower.
         */
        public abstract Builder checked(boolean on);

        /** Sends the progress of long actions to a listener, instead of to standard error when that is a terminal. */
        public abstract Builder progress(ProgressListener listener);

        /** Writes the page of {@link RunReport#writeHtml} for the latest 200 actions to this file when the JVM exits. */
        public abstract Builder report(Path file);

        /** Where jobs run. */
        public abstract Builder engine(Engine other);

        public abstract Context build();
    }
}
