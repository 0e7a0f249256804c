package dev.windrow.internal.table.write;

import dev.windrow.internal.output.PartitionSpelling;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.TableLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** The directories that a table has for each partition. Another engine may have spelt one otherwise than we do. */
final class TablePartitions {
    private final PartitionSpelling spelling;
    private final Map<String, List<String>> directories = new HashMap<>();

    TablePartitions(TableLayout layout, List<DataFile> files) {
        Map<String, Kind> kinds = new HashMap<>();
        for (String name : layout.partitionColumns()) {
            Kind kind = Kind.of(layout.column(name).scalarType().kind().javaClass());
            kinds.put(name, Objects.requireNonNullElse(kind, Kind.STRING));
        }
        spelling = new PartitionSpelling(kinds);
        for (String directory :
                new TreeSet<>(files.stream().map(DataFile::directory).toList())) {
            directories
                    .computeIfAbsent(spelling.normal(directory), first -> new ArrayList<>())
                    .add(directory);
        }
    }

    /** Those that hold the same partition as this one, each with a slash after it. */
    List<String> spellings(String directory) {
        return directories.isEmpty() ? List.of() : directories.getOrDefault(spelling.normal(directory), List.of());
    }
}
