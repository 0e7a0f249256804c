package dev.windrow.cli.table;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.ColumnBinding;
import dev.windrow.internal.storage.LocalStorage;
import dev.windrow.internal.table.layout.Column;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles records for columns, so that a table is written by the same readers and rules as in a job. */
final class RowClasses implements Closeable {
    /** A constructor can take no more. */
    private static final int MOST_COLUMNS = 254;

    private final Path directory = Files.createTempDirectory("windrow-rows");
    private final URLClassLoader loader =
            new URLClassLoader(new URL[] {directory.toUri().toURL()});
    private final ClassLoader outer = Thread.currentThread().getContextClassLoader();
    private int count;

    RowClasses() throws IOException {
        Thread.currentThread().setContextClassLoader(loader);
    }

    Class<?> of(List<Column> columns) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new Failure(
                    System.getProperty("java.home") + " has no compiler. Set JAVA_HOME to a JDK, 17 or later.");
        }
        StringBuilder source = new StringBuilder();
        String name = declare(columns, source);
        Path file = Files.writeString(directory.resolve(name + ".java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        compiler.run(
                null, errors, errors, "-proc:none", "-encoding", "UTF-8", "-cp", directory.toString(), file.toString());
        try {
            return loader.loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new Failure(
                    "The columns " + ColumnBinding.list(Column.names(columns))
                            + " cannot be read together. Give them names that differ in their letters or digits.\n"
                            + errors.toString(StandardCharsets.UTF_8),
                    e);
        }
    }

    /** Only the letters and digits of a name reach the source, and they are all that the readers compare. */
    private String declare(List<Column> columns, StringBuilder source) {
        if (columns.size() > MOST_COLUMNS) {
            throw new Failure(
                    "A row has " + columns.size() + " columns, and the most is " + MOST_COLUMNS + ". Leave some out.");
        }
        StringJoiner components = new StringJoiner(", ", "(", ") {}\n");
        for (Column column : columns) {
            components.add(type(column, source) + " _" + RecordShape.matchingName(column.name()) + "_");
        }
        String name = "Row" + ++count;
        source.append("record ").append(name).append(components);
        return name;
    }

    private String type(Column column, StringBuilder source) {
        List<Column> parts = column.children();
        return switch (column.type()) {
            case Column.STRUCT -> declare(parts, source);
            case Column.LIST -> "java.util.List<" + type(parts.get(0), source) + ">";
            case Column.MAP -> "java.util.Map<" + type(parts.get(0), source) + ", " + type(parts.get(1), source) + ">";
            default -> column.scalarType().kind().javaClass().getTypeName();
        };
    }

    @Override
    public void close() throws IOException {
        Thread.currentThread().setContextClassLoader(outer);
        loader.close();
        new LocalStorage().delete(new LocalStorage().resolve(directory.toString()));
    }
}
