package dev.windrow.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The databases that are tested. Their drivers must be on the class path. */
@SuppressWarnings("ImmutableEnumChecker") // Each starts once.
public enum DatabaseServer {
    SQLITE,
    POSTGRES,
    MARIADB;

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private @Nullable Path directory;
    private int port;

    public boolean isInstalled() {
        return this == SQLITE
                || program(this == POSTGRES ? "postgres" : "mariadbd").isPresent();
    }

    /** One of the server's programs. Debian keeps them off the PATH. */
    public Optional<Path> program(String name) {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Programs.find(
                name,
                Stream.concat(
                                Stream.of(versions)
                                        .map(version -> version.toPath().resolve("bin")),
                                Stream.of(Path.of("/usr/sbin")))
                        .toArray(Path[]::new));
    }

    /** The URL of a new, empty database, with a user who may do anything. It starts the server unless that runs. */
    public synchronized String newDatabase() {
        String name = "d" + UUID.randomUUID().toString().replace("-", "");
        try {
            if (directory == null) {
                directory = start();
            }
            if (this == SQLITE) {
                Path file = Files.createFile(directory.resolve(name));
                file.toFile().deleteOnExit();
                return "jdbc:sqlite:" + file;
            }
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE DATABASE " + name + (this == MARIADB ? " CHARACTER SET utf8mb4" : ""));
            }
            return url(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(url(this == POSTGRES ? "postgres" : "mysql"));
    }

    private String url(String database) {
        return (this == POSTGRES ? "jdbc:postgresql" : "jdbc:mariadb") + "://127.0.0.1:" + port + "/" + database
                + "?user=root" + (this == MARIADB ? "&sslMode=disable" : "");
    }

    private Path start() throws IOException {
        Path home = Files.createTempDirectory("database");
        home.toFile().deleteOnExit();
        if (this == SQLITE) {
            return home;
        }
        port = Programs.freePorts(1)[0];
        String data = home.resolve("data").toString();
        if (this == POSTGRES && ROOT) {
            Files.setOwner(
                    home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        String user = "--user=" + System.getProperty("user.name");
        Programs.run(
                this == POSTGRES
                        ? command(
                                "initdb",
                                "-D",
                                data,
                                "-U",
                                "root",
                                "-A",
                                "trust",
                                "-E",
                                "UTF8",
                                "--no-locale",
                                "--no-sync")
                        : command(
                                "mariadb-install-db",
                                "--no-defaults",
                                "--datadir=" + data,
                                user,
                                "--skip-test-db",
                                "--skip-name-resolve",
                                "--auth-root-authentication-method=normal",
                                "--innodb-log-file-size=16M"),
                home);
        Programs.start(
                this == POSTGRES
                        ? command("postgres", "-D", data, "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F")
                        : command(
                                "mariadbd",
                                "--no-defaults",
                                "--datadir=" + data,
                                user,
                                "--bind-address=127.0.0.1",
                                "--port=" + port,
                                "--socket=" + home.resolve("socket"),
                                "--skip-name-resolve",
                                "--innodb-log-file-size=16M",
                                "--innodb-flush-log-at-trx-commit=0"),
                home,
                () -> {
                    connect().close();
                    return true;
                });
        return home;
    }

    /** PostgreSQL refuses to run as root. */
    private List<String> command(String name, String... arguments) {
        List<String> command = new ArrayList<>();
        if (this == POSTGRES && ROOT) {
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        command.add(program(name).orElseThrow().toString());
        command.addAll(List.of(arguments));
        return command;
    }
}
