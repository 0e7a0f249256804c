package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/** Where a database is and how to get in. Every exception of its driver passes through here, to lose its secrets. */
record Address(String url, Map<String, String> properties) implements Serializable {
    @FunctionalInterface
    interface Work {
        void on(Connection connection) throws SQLException, IOException;
    }

    private static final String SECRET_NAME = "(?i)[\\w.-]*(?:password|passwd|pwd|secret|token|key)[\\w.-]*";
    private static final List<Pattern> SECRETS = List.of(
            Pattern.compile("[?&;(,:]" + SECRET_NAME + "=([^&;]+)"),
            Pattern.compile("//[^/:@]*:([^?]+)@"),
            Pattern.compile(":thin:[^/@]*/([^@]+)@"));

    /** Does some work on a connection of its own. What it has not committed is rolled back. */
    void use(Work work) {
        try (Connection connection = connect()) {
            work.on(connection);
        } catch (SQLException | IOException e) {
            throw failure("", e);
        }
    }

    Connection connect() {
        Properties all = new Properties();
        all.putAll(dialect().defaults());
        all.putAll(properties);
        try {
            // DriverManager would miss a driver that came with the job's own jars.
            for (Driver driver : ServiceLoader.load(Driver.class)) {
                if (driver.acceptsURL(url)) {
                    return driver.connect(url, all);
                }
            }
            return DriverManager.getConnection(url, all);
        } catch (SQLException | RuntimeException e) {
            throw String.valueOf(e.getMessage()).startsWith("No suitable driver")
                    ? new WindrowException(
                            "No JDBC driver takes " + this
                                    + ". A URL looks like jdbc:postgresql://host:5432/shop. If yours is right, put its driver on the class path.",
                            null)
                    : failure("Cannot connect. Check the address, the user and the password. ", e);
        }
    }

    Dialect dialect() {
        return Dialect.of(url);
    }

    /** The driver's exception stays as the cause unless it shows a secret. */
    WindrowException failure(String ourWords, Exception cause) {
        boolean clean = true;
        for (Throwable link = cause; link != null; link = link.getCause()) {
            clean &= scrub(link.toString()).equals(link.toString());
        }
        // A batch's own message quotes its whole statement.
        Exception shown = cause instanceof SQLException batch && batch.getNextException() != null
                ? batch.getNextException()
                : cause;
        return new WindrowException(
                ourWords + this + " said: " + scrub(String.valueOf(shown.getMessage())), clean ? cause : null);
    }

    private String scrub(String message) {
        List<String> secrets = new ArrayList<>();
        for (Pattern pattern : SECRETS) {
            pattern.matcher(url).results().forEach(found -> secrets.add(found.group(1)));
        }
        for (String secret : List.copyOf(secrets)) {
            secrets.add(URLDecoder.decode(secret.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8));
        }
        properties.forEach((name, value) -> {
            if (name.matches(SECRET_NAME) && !value.isEmpty()) {
                secrets.add(value);
            }
        });
        secrets.sort(Comparator.comparing(String::length).reversed());
        String clean = message.replace(url, toString());
        for (String secret : secrets) {
            clean = clean.replace(secret, "***");
        }
        return clean;
    }

    @Override
    public String toString() {
        return url.replaceFirst("(?s)(//|:thin:)[^?]*@", "$1").replaceFirst("(?s)[?;(].*", "");
    }
}
