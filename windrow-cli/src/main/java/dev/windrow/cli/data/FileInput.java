package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.avro.Avro;
import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFormat;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.csv.CsvBatchFormat;
import dev.windrow.internal.format.csv.CsvSettings;
import dev.windrow.internal.input.Listing;
import dev.windrow.internal.json.JsonFormat;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file, a directory or a glob, of one format. */
public final class FileInput implements Input {
    /** An input up to this size is always looked at whole. A compressed one may be many times as much. */
    private static final long SMALL_BYTES = 4 << 20;

    private static final int GLANCED_FILES = 100;
    private static final int GLANCED_ROWS = 1000;
    private static final int SAMPLED_CELLS = 100_000;
    private static final int SAMPLED_OBJECTS = 3000;

    private final Context context;
    private final String path;
    private final Map<ReadOption, String> options;
    private final FileOptions fileOptions;
    private final Map<String, Storage.Entry> files;
    private final FileKind kind;
    private Guess guess = new Guess();

    /** Takes null for a format that the files are to show. */
    public FileInput(Context context, String path, @Nullable FileKind format, Map<ReadOption, String> options)
            throws IOException {
        this.context = context;
        this.path = path;
        this.options = options;
        this.fileOptions = ReadOption.files(options);
        this.files = Listing.of(path, options.containsKey(ReadOption.RECURSIVE), Input.storage(context));
        this.kind = format == null ? detect() : format;
        for (ReadOption option : options.keySet()) {
            if (option.isOfCsv() && !kind.isCsv()) {
                throw new IllegalArgumentException(option.flag() + " is for CSV, and the input is " + kind + ".");
            }
        }
    }

    private FileKind detect() throws IOException {
        FileKind named = null;
        Storage.Entry first = null;
        for (Storage.Entry file : files.values()) {
            FileKind own = FileKind.ofFile(file.name());
            if (own != null && named != null && own != named && !(own.isCsv() && named.isCsv())) {
                throw new Failure("The files are both " + named + " and " + own + ", as " + file.name()
                        + " is. Choose those of one format with a glob, such as '*." + named + "'.");
            }
            named = own == null ? named : own;
            first = first == null && file.size() > 0 ? file : first;
        }
        if (named != null || first == null) {
            return Objects.requireNonNullElse(named, FileKind.CSV);
        }
        try (InputStream in = Input.storage(context).open(first.location(), 0)) {
            String magic = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
            if (magic.equals("PAR1") || magic.equals("Obj\1")) {
                return magic.equals("PAR1") ? FileKind.PARQUET : FileKind.AVRO;
            }
        }
        String start =
                String.join("", context.textFile(path, fileOptions).take(5)).strip();
        return start.matches("(?s)(\\[\\s*)?\\{.*") ? FileKind.JSON : FileKind.CSV;
    }

    /** Rows with the columns of their own files. In JSON, those are the members of so many rows, or with 0 of all. */
    private Format<Row> undeclared(int sampledRows) {
        return switch (kind) {
            case CSV, TSV -> csv();
            case JSON ->
                sampledRows == 0
                        ? JsonLines.of(Row.class)
                        : JsonLines.of(Row.class).sampleRows(sampledRows);
            case PARQUET -> Parquet.of(Row.class);
            case AVRO -> Avro.of(Row.class);
        };
    }

    private Csv<Row> csv() {
        Csv<Row> csv = Csv.of(Row.class);
        for (Map.Entry<ReadOption, String> option : options.entrySet()) {
            csv = option.getKey().apply(csv, option.getValue());
        }
        return csv;
    }

    /** With no types to go by, a line that repeats several names of the header is taken for the header. */
    private Pipe<Row> stored(int sampledRows, int width) {
        boolean skips = kind.isCsv() && width > 1 && !options.containsKey(ReadOption.REPEATED_HEADERS_ARE_ROWS);
        return context.read(path, skips ? csv().skipRepeatedHeaders() : undeclared(sampledRows), fileOptions);
    }

    @Override
    public List<Row> first(int count) {
        return stored(Math.max(1, count), kind.isCsv() ? headers(1).fields().size() : 0)
                .take(count);
    }

    @Override
    public long count() {
        if (kind.isCsv()) {
            return stored(0, headers(1).fields().size()).count();
        }
        return read(declaring(DataType.row(List.of())), false).count();
    }

    /** All the columns that the headers or footers of the first files name. */
    private DataType headers(int mostFiles) {
        if (kind == FileKind.JSON) {
            return DataType.row(List.of());
        }
        Pipe<DataType> types = context.read(path, StoredColumns.of(undeclared(0)), fileOptions);
        // A type goes through Java serialization, which takes as long to start as all the rest of head.
        try (Stream<DataType> each = kind.isCsv()
                ? ofFirstFiles(types.map(DataType::fieldNames), mostFiles).map(FileInput::allText)
                : ofFirstFiles(types, mostFiles)) {
            return each.reduce(StoredColumns::union).orElse(DataType.row(List.of()));
        }
    }

    private <T> Stream<T> ofFirstFiles(Pipe<T> oneForEach, int mostFiles) {
        return (files.size() > mostFiles ? oneForEach.limit(mostFiles) : oneForEach).stream();
    }

    private static DataType allText(List<String> names) {
        return DataType.row(names.stream()
                .map(name -> Field.nullable(name, DataType.of(Kind.STRING)))
                .toList());
    }

    @Override
    public Survey survey(Extent extent, Guess.Use use) {
        long bytes = 0;
        for (Storage.Entry file : files.values()) {
            bytes += file.size();
        }
        boolean whole = extent == Extent.ALL || bytes <= SMALL_BYTES;
        int mostFiles = extent == Extent.GLANCE && !whole ? GLANCED_FILES : Integer.MAX_VALUE;
        DataType headers = headers(mostFiles);
        int width = headers.fields().size();
        boolean cells = kind.isCsv();
        guess = new Guess();
        if (cells) {
            guess.fields(headers.fieldNames());
        }
        if (kind.isText() && whole) {
            stored(0, width)
                    .mapPartitions(rows -> {
                        Guess part = new Guess();
                        rows.forEachRemaining(row -> part.add(row, cells));
                        return List.of(part).iterator();
                    })
                    .collect()
                    .forEach(guess::add);
        } else if (kind == FileKind.JSON && extent == Extent.SAMPLE) {
            if (!samplesJson(use)) {
                return survey(Extent.ALL, use);
            }
        } else if (kind.isText()) {
            int count = Math.max(GLANCED_FILES, SAMPLED_CELLS / Math.max(1, width));
            count = extent == Extent.GLANCE ? Math.min(count, GLANCED_ROWS) : count;
            stored(count, width).take(count).forEach(row -> guess.add(row, cells));
            whole = guess.values() < count;
            if (!whole && extent == Extent.SAMPLE && !guess.isPlain()) {
                return survey(Extent.ALL, use);
            }
        }
        files.forEach((key, file) -> Locations.directoryValues(file.location(), key.split("/", -1).length)
                .forEach(guess::addDirectory));
        DataType type = columns(headers, guess.rowType(use), whole);
        if (type.fields().isEmpty()) {
            throw new Failure(path + " has no columns. Check the path and the format.");
        } else if (kind.isText()) {
            String rows = Display.count(guess.values()) + (guess.values() == 1 ? " row" : " rows");
            return new Survey(
                    type,
                    whole,
                    whole
                            ? "The types hold all " + rows + "."
                            : "The types hold the first " + rows + " of " + Display.bytes(bytes)
                                    + ". Add --all to look at every row.");
        }
        boolean all = files.size() <= mostFiles;
        return new Survey(
                type,
                all,
                "The types are those stored in " + (all ? "" : "the first " + mostFiles + " of ")
                        + Display.count(files.size()) + (files.size() == 1 ? " file." : " files.")
                        + (all ? "" : " Add --all to look at every file."));
    }

    /** Whether the first objects show types that reading can hold the others to. They may lie beyond the first file. */
    private boolean samplesJson(Guess.Use use) {
        try {
            stored(SAMPLED_OBJECTS, 0).take(SAMPLED_OBJECTS).forEach(row -> guess.add(row, false));
        } catch (WindrowException unlikeTheFirstFile) {
            return false;
        }
        DataType type = guess.rowType(use);
        return !type.fields().isEmpty() && guess.isPlain() && (use == Guess.Use.JSON || !Types.holds(type, Kind.ANY));
    }

    /** A binary file's own columns, then those that were guessed. Rows that were not seen may hold nulls. */
    private DataType columns(DataType headers, DataType guessed, boolean whole) {
        List<Field> fields = new ArrayList<>(kind.isText() ? List.of() : headers.fields());
        Map<String, Field> stored = new HashMap<>();
        headers.fields().forEach(field -> stored.put(field.name(), field));
        List<String> names = StoredColumns.spellings(stored.keySet(), guessed.fieldNames());
        DataType typed = whole ? guessed : Types.nullable(guessed);
        for (int i = 0; i < names.size(); i++) {
            Field own = stored.get(names.get(i));
            Field field = typed.field(i);
            if (own == null || kind.isText()) {
                fields.add(own != null && own.mayBeMissing() ? own.withType(field.type()) : field);
            }
        }
        return DataType.row(fields);
    }

    /** The values that the latest survey saw. */
    public Guess guess() {
        return guess;
    }

    @Override
    public Pipe<Row> rows(Survey survey) {
        return read(declaring(survey.type()), !survey.complete());
    }

    private static Binder declaring(DataType type) {
        return Binder.of(Row.class).declaring(RowType.of(type));
    }

    /** Rows of any types. The header, the names and the notation of a CSV file are found as they were for the survey. */
    public <T> Pipe<T> read(Binder binder, boolean plainOnly) {
        FileFormat format = BoundFormat.of(undeclared(0)).format();
        if (plainOnly && format instanceof CsvBatchFormat csv) {
            format = new CsvBatchFormat(csv.settings().with(CsvSettings.Flag.PLAIN_ONLY));
        } else if (plainOnly && format instanceof JsonFormat json) {
            format = new JsonFormat(json.notation(), json.sampledRows(), true);
        }
        return context.read(path, new BoundFormat.Plain<T>(format, binder), fileOptions);
    }

    @Override
    public String expression(String record) {
        StringBuilder format = new StringBuilder(kind.className() + ".of(" + record + ".class)");
        StringBuilder more = new StringBuilder();
        options.forEach((option, value) -> (option.isOfCsv() ? format : more).append(option.call(value)));
        return "ctx.read(" + JavaNames.path(path) + ", " + format
                + (more.isEmpty() ? "" : ", FileOptions.defaults()" + more) + ")";
    }
}
