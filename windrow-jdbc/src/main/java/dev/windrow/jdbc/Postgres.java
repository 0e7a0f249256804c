package dev.windrow.jdbc;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PGobject;

/** All that needs PostgreSQL's own driver, which other users do not have. */
final class Postgres {
    private static final Map<Class<?>, String> TYPES = Map.of(
            LocalDateTime.class, "timestamp", LocalDate.class, "date", LocalTime.class, "time", UUID.class, "uuid");

    private Postgres() {}

    /** Binds a time, an enum or a UUID as text, which the driver cannot shift. */
    static void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        String text = Spelling.of(value, Dialect.POSTGRES);
        String type = Spelling.isInstant(value.getClass()) ? "timestamptz" : TYPES.get(value.getClass());
        if (type == null) {
            statement.setObject(index, text, Types.OTHER);
            return;
        }
        PGobject typed = new PGobject();
        typed.setType(type);
        typed.setValue(text);
        statement.setObject(index, typed);
    }

    /** Loads chunks of {@link CopyText} as they are. */
    static void copy(Connection connection, String target, Spool spool, List<Long> chunks)
            throws SQLException, IOException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY " + target + " FROM STDIN");
        for (long chunk : chunks) {
            byte[] lines = spool.read(chunk);
            copy.writeToCopy(lines, 0, lines.length);
        }
        copy.endCopy();
    }
}
