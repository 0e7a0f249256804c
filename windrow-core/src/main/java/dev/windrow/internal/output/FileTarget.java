package dev.windrow.internal.output;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.bind.BoundFormat;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.storage.Storage;
import dev.windrow.io.Format;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A path and a format. A path that ends in the format's extension, with or without a compression suffix, is one file.
 * Any other is a directory of parts, which are compressed if the path ends in such a suffix.
 */
public final class FileTarget implements Target {
    private final String path;
    private final Destination.Shape shape;
    private final FileFormat format;
    private final Encoding encoding;
    private final List<PartitionColumn> columns;
    private final Replaceable replaceable;
    private final WriteMode mode;

    private FileTarget(
            String path,
            Destination.Shape shape,
            FileFormat format,
            Encoding encoding,
            List<PartitionColumn> columns,
            Replaceable replaceable,
            WriteMode mode) {
        if (encoding.compression() != null && encoding.format() instanceof OutputFormat.Container) {
            throw new IllegalArgumentException(
                    "Files that end in " + format.extensions().get(0) + " compress their own content, and"
                            + " no reader expects " + encoding.compression().suffix() + " around them. Leave it off "
                            + Secrets.hide(path) + ".");
        }
        this.path = path;
        this.shape = shape;
        this.format = format;
        this.mode = mode;
        this.encoding = encoding;
        this.columns = columns;
        this.replaceable = replaceable;
    }

    public static FileTarget of(String path, Format<?> format) {
        if (path.isBlank()) {
            throw new IllegalArgumentException("The output path is blank. Name a file or a directory.");
        }
        BoundFormat<?> bound = BoundFormat.of(format);
        FileFormat files = bound.format();
        String name = path.replaceFirst("/$", "").toLowerCase(Locale.ROOT);
        Compression compression = Compression.bySuffix(name).orElse(null);
        String suffix = suffix(compression);
        boolean oneFile =
                !path.endsWith("/") && files.extensions().stream().anyMatch(end -> name.endsWith(end + suffix));
        return new FileTarget(
                path,
                oneFile ? Destination.Shape.FILE : Destination.Shape.DIRECTORY,
                files,
                Encoding.of(files, bound.binder(), compression),
                List.of(),
                new Replaceable.Nothing(),
                WriteMode.CREATE);
    }

    public FileTarget overwriting() {
        return in(WriteMode.OVERWRITE, new Replaceable.AnyOutput(extension()));
    }

    /** Replaces only an output whose files have the same header, which a message calls {@code what}. */
    public FileTarget overwritingOnly(String what) {
        return in(WriteMode.OVERWRITE, new Replaceable.SameHeader(encoding, what));
    }

    /** Appends or replaces partitions, as the option of this name asks. */
    public FileTarget growing(String option, WriteMode growth) {
        requireDirectory(option);
        return in(growth, new Replaceable.AnyOutput(extension()));
    }

    private FileTarget in(WriteMode chosen, Replaceable old) {
        if (mode.kind() != WriteMode.Kind.CREATE && !mode.equals(chosen)) {
            throw new IllegalArgumentException("The output " + Secrets.hide(path)
                    + " has two of overwriting, appending and replacingPartitions. Choose one.");
        }
        return new FileTarget(path, shape, format, encoding, columns, old, chosen);
    }

    private String extension() {
        return format.extensions().get(0);
    }

    /** Adds a level of {@code column=value} directories below those that there are. */
    public FileTarget partitionedBy(String column, Fn<?, ?> value) {
        requireDirectory("partitionedBy");
        if (isPartitionedBy(column)) {
            throw new IllegalArgumentException(
                    "The output is already partitioned by \"" + column + "\". Name each column once.");
        }
        List<PartitionColumn> more = new ArrayList<>(columns);
        more.add(new PartitionColumn(column, Casts.as(value)));
        return new FileTarget(path, shape, format, encoding, List.copyOf(more), replaceable, mode);
    }

    /** Compresses the parts of a directory whatever its name. The suffix is one such as {@code .gz}. */
    public FileTarget compressed(String suffix) {
        requireDirectory("compressed");
        Compression compression = Compression.bySuffix("." + suffix)
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"" + suffix + "\" is not a compression suffix. Use .gz, .bz2, .xz or .zst."));
        return new FileTarget(
                path, shape, format, Encoding.of(format, encoding.binder(), compression), columns, replaceable, mode);
    }

    @Override
    public String describe() {
        List<String> names = columns.stream().map(PartitionColumn::name).toList();
        return Secrets.hide(path) + (names.isEmpty() ? "" : " partitioned by " + String.join(", ", names));
    }

    @Override
    public boolean showsPartitions() {
        return shape == Destination.Shape.DIRECTORY;
    }

    @Override
    public URI place(Storage storage) throws IOException {
        return storage.canonical(storage.resolve(path));
    }

    @Override
    public PendingOutput begin(JobScope job) throws IOException {
        URI location = job.storage().resolve(path);
        Map<String, @Nullable String> values =
                shape == Destination.Shape.FILE ? Map.of() : PartitionPaths.values(location);
        for (String name : values.keySet()) {
            if (isPartitionedBy(name)) {
                throw new Failure("The path " + path + " already gives a value for " + name
                        + ". Write to the directory above, or leave out that partitionedBy.");
            }
        }
        if (mode.kind() == WriteMode.Kind.REPLACE_PARTITIONS && columns.isEmpty()) {
            throw new Failure("replacingPartitions needs partitionedBy to tell the partitions of " + describe()
                    + ". To replace the whole path, use overwriting.");
        }
        Destination destination = Destination.of(job.storage(), location, shape, replaceable, mode.grows());
        List<String> names = columns.stream().map(PartitionColumn::name).toList();
        Growth growth = mode.grows()
                ? new Growth(destination, mode, new Compatibility(destination, encoding, names, job))
                : null;
        List<String> all = new ArrayList<>(names);
        all.addAll(values.keySet());
        try {
            destination.refuseTables();
            PartitionPaths.checkPath(
                    job.storage(), location, shape, new DirectoryColumns(encoding.binder(), values.keySet()).kinds());
            if (growth != null) {
                growth.begin();
            }
            MarkerRecord record = new MarkerRecord(destination, growth);
            Commit commit = Commit.begin(job, record);
            PartFiles files = new PartFiles(encoding, commit.scratch(), destination.toString());
            OutputLayout typed = columns.isEmpty()
                    ? new FlatLayout(files, shape, values)
                    : new HiveLayout(files, columns, values, HiveLayout.PART_BYTES);
            OutputLayout layout = encoding.binder().isOpen() ? new InferredLayout(files, typed) : typed;
            return new FileOutput(
                    job, commit, layout, record, extension() + suffix(encoding.compression()), encoding.binder(), all);
        } catch (IOException e) {
            throw WriteFailures.of(e, destination.toString());
        }
    }

    @Override
    public boolean callsUser() {
        return !columns.isEmpty() || encoding.isSequential();
    }

    private boolean isPartitionedBy(String name) {
        String wanted = ColumnNames.matchingName(name);
        return columns.stream()
                .anyMatch(column -> ColumnNames.matchingName(column.name()).equals(wanted));
    }

    private void requireDirectory(String option) {
        if (shape == Destination.Shape.FILE) {
            throw new IllegalArgumentException(option + " is for a directory of parts, but " + Secrets.hide(path)
                    + " names one file. Leave the extension off the path.");
        }
    }

    private static String suffix(@Nullable Compression compression) {
        return compression == null ? "" : compression.suffix();
    }
}
