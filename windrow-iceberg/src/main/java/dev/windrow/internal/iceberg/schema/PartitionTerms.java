package dev.windrow.internal.iceberg.schema;

import dev.windrow.internal.base.Checks;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;

/** Reads terms such as {@code day(time)} and {@code bucket(16, id)}, as Spark's {@code PARTITIONED BY} has them. */
public final class PartitionTerms {
    private static final Pattern CALL = Pattern.compile("(\\w+?)s?\\s*\\(\\s*(?:(\\d{1,9})\\s*,)?(.+)\\)");

    private PartitionTerms() {}

    public static PartitionSpec parse(Schema schema, String... terms) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (String term : terms) {
            Matcher call = CALL.matcher(Checks.present(term, "A partition term").strip());
            try {
                if (schema.findField(term) != null || !call.matches()) {
                    spec.identity(column(schema, term.strip()));
                } else {
                    add(spec, schema, call);
                }
            } catch (ValidationException | IllegalArgumentException e) {
                throw cannot(term, e);
            }
        }
        try {
            return spec.build();
        } catch (ValidationException e) {
            throw cannot(String.join(", ", terms), e);
        }
    }

    private static IllegalArgumentException cannot(String term, RuntimeException cause) {
        return new IllegalArgumentException("Cannot partition by " + term + ". " + cause.getMessage(), cause);
    }

    private static void add(PartitionSpec.Builder spec, Schema schema, Matcher call) {
        String number = call.group(2);
        String column = call.group(3).strip();
        switch (call.group(1).toLowerCase(Locale.ROOT) + (number == null ? "" : " n")) {
            case "identity" -> spec.identity(column(schema, column));
            case "year" -> spec.year(column(schema, column));
            case "month" -> spec.month(column(schema, column));
            case "day" -> spec.day(column(schema, column));
            case "hour" -> spec.hour(column(schema, column));
            case "bucket n" -> spec.bucket(column(schema, column), Integer.parseInt(number));
            case "truncate n" -> spec.truncate(column(schema, column), Integer.parseInt(number));
            default ->
                throw new IllegalArgumentException(
                        "A term is a column, year(c), month(c), day(c), hour(c), bucket(n, c) or truncate(n, c).");
        }
    }

    private static String column(Schema schema, String name) {
        return schema.findField(name) != null
                ? name
                : TableTypes.column(schema, name).name();
    }
}
