package dev.windrow.parquet.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.WindrowException;
import dev.windrow.parquet.Parquet;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A context and a scratch directory for each test. */
abstract class FileTest {
    @TempDir
    Path directory;

    Context ctx;
    private int files;

    @BeforeEach
    void openContext() {
        ctx = Context.create();
    }

    @AfterEach
    void closeContext() {
        ctx.close();
    }

    Path newFile() {
        return directory.resolve("file-" + files++ + ".parquet");
    }

    /** Writes the rows as one piece. */
    <T> Path write(List<T> rows, Parquet<T> format) {
        Path file = newFile();
        ctx.parallelize(List.of(0), 1).flatMap(unused -> rows).write(file, format);
        return file;
    }

    Path fromDuckDb(String query) throws SQLException {
        return DuckDb.write(query, newFile(), "");
    }

    <T> List<T> read(Path file, Class<T> type) {
        return ctx.read(file, Parquet.of(type)).collect();
    }

    void assertReadsAsDuckDbDoes(Path file, Class<?> type) throws SQLException {
        assertThat(DuckDb.plain(read(file, type))).as("%s", file).isEqualTo(DuckDb.read(file));
    }

    static void assertFails(Runnable job, String... parts) {
        assertThatThrownBy(job::run).isInstanceOf(WindrowException.class).hasMessageContainingAll(parts);
    }
}
