package dev.windrow.cli.data;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFormat;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.OwnColumns;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import dev.windrow.io.Format;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads each file of a format as one row: the type that its header or footer gives. It also joins such types. */
record StoredColumns(FileFormat files) implements FileFormat, InputFormat {
    static Format<DataType> of(Format<?> format) {
        return new BoundFormat.Plain<>(new StoredColumns(BoundFormat.of(format).format()), Binder.ofColumn(Kind.ANY));
    }

    @Override
    public List<String> extensions() {
        return files.extensions();
    }

    @Override
    public boolean isText() {
        return files.isText();
    }

    @Override
    public InputFormat input() {
        return this;
    }

    @Override
    public OutputFormat output(DataType schema) {
        throw new IllegalArgumentException("The columns of files can only be read.");
    }

    @Override
    public List<List<Range>> cut(List<LargeFile> large, DataType wanted, JobScope job) {
        return large.stream()
                .map(file -> List.of(new Range(0, file.offset(file.ranges()), this)))
                .toList();
    }

    @Override
    public BatchReader open(InputFile file, long start, long end, DataType wanted) throws IOException {
        Columns columns = ((OwnColumns) files.input()).columns(file);
        if (columns == null) {
            return BatchReader.empty();
        }
        return new BatchReader.RowByRow(Batch.boxed(wanted, 1)) {
            private boolean given;

            @Override
            protected void fill(Batch batch) {
                if (!given) {
                    given = true;
                    batch.column(0).set(0, columns.type());
                    batch.setSize(1);
                }
            }

            @Override
            public String place(int row) {
                return "its columns";
            }

            @Override
            public void close() {}
        };
    }

    /** For each of one file's names, the known one that it stands for, or else itself. */
    static List<String> spellings(Set<String> known, Collection<String> names) {
        Set<String> own = new HashSet<>(names);
        Map<String, String> unclaimed = new HashMap<>();
        for (String name : known.containsAll(own) ? Set.<String>of() : known) {
            if (!own.contains(name) && !ColumnNames.matchingName(name).isEmpty()) {
                unclaimed.putIfAbsent(ColumnNames.matchingName(name), name);
            }
        }
        List<String> spellings = new ArrayList<>();
        for (String name : names) {
            spellings.add(
                    known.contains(name) || unclaimed.isEmpty()
                            ? name
                            : Objects.requireNonNullElse(unclaimed.remove(ColumnNames.matchingName(name)), name));
        }
        return spellings;
    }

    /** The struct that holds the rows of two. A file may lack a field that only one of them has. */
    static DataType union(DataType one, DataType other) {
        Map<String, Field> fields = new LinkedHashMap<>();
        one.fields().forEach(field -> fields.put(field.name(), field));
        List<String> names = spellings(fields.keySet(), other.fieldNames());
        Set<String> shared = new HashSet<>(names);
        fields.replaceAll((name, field) -> shared.contains(name) ? field : missing(field));
        for (int i = 0; i < names.size(); i++) {
            Field known = fields.get(names.get(i));
            fields.put(names.get(i), known == null ? missing(other.field(i)) : union(known, other.field(i)));
        }
        return DataType.row(List.copyOf(fields.values()));
    }

    static Field missing(Field field) {
        return new Field(field.name(), field.type(), Field.Presence.ALLOWED_MISSING);
    }

    private static Field union(Field one, Field other) {
        Field.Presence presence = one.presence().compareTo(other.presence()) > 0 ? one.presence() : other.presence();
        return new Field(one.name(), wider(one.name(), one.type(), other.type()), presence);
    }

    private static DataType wider(String name, DataType one, DataType other) {
        Kind kind = one.kind();
        if (other.kind() == Kind.NULL || Types.text(one).equals(Types.text(other))) {
            return one;
        } else if (kind == Kind.NULL) {
            return other;
        } else if ((kind.isWhole() && other.kind().isWhole()) || (isReal(kind) && isReal(other.kind()))) {
            return kind.compareTo(other.kind()) > 0 ? one : other;
        } else if (kind != other.kind() || one.isRecursive()) {
            throw new Failure("The column " + BadValue.show(name) + " is " + Types.text(one) + " in some files and "
                    + Types.text(other) + " in others. Take the files of each kind on their own.");
        }
        int scale = Math.max(one.scale(), other.scale());
        return switch (kind) {
            case STRUCT -> union(one, other);
            case LIST -> DataType.list(union(one.element(), other.element()));
            case MAP -> DataType.map(union(one.field(0), other.field(0)), union(one.element(), other.element()));
            case ENUM -> DataType.of(Kind.STRING);
            case DECIMAL ->
                Math.min(one.scale(), other.scale()) == DataType.OPEN
                        ? DataType.of(kind)
                        : DataType.decimal(
                                scale + Math.max(one.precision() - one.scale(), other.precision() - other.scale()),
                                scale);
            default -> one.scale() == scale ? one : other;
        };
    }

    private static boolean isReal(Kind kind) {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }
}
