package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.format.WriterCalendar;
import dev.windrow.internal.parquet.schema.Annotation;
import dev.windrow.internal.parquet.schema.Annotation.Kind;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import dev.windrow.internal.parquet.schema.SchemaNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a footer says of its timestamps beyond their types: the calendar, the zones, and which are local after all. */
public final class WrittenTimes {
    private final Footer footer;
    private final WriterCalendar calendar;
    private final Map<Integer, String> zones = new HashMap<>();
    private final ParquetField schema;
    private @Nullable List<@Nullable String> named;
    private int columns;

    public WrittenTimes(Footer footer) {
        this.footer = footer;
        Map<String, String> properties = new HashMap<>(footer.properties());
        if (footer.schema().name().equals("hive_schema") && !footer.createdBy().matches(".*(trino|presto).*")) {
            // Hive too takes its files that do not name their calendar for legacy ones.
            properties.putIfAbsent("writer.date.proleptic", "false");
        }
        calendar = WriterCalendar.of(properties);
        schema = resolve(footer.schema());
    }

    public WriterCalendar calendar() {
        return calendar;
    }

    /** The schema in which every column of local times has that type, even an {@code INT96}. */
    public ParquetField schema() {
        return schema;
    }

    public @Nullable ZoneId zone(int column) {
        return zones.containsKey(column) ? WriterCalendar.zoneNamed(zones.get(column)) : calendar.zone();
    }

    private ParquetField resolve(ParquetField field) {
        if (field.physical() == Physical.GROUP) {
            List<ParquetField> children = new ArrayList<>();
            for (ParquetField child : field.children()) {
                children.add(resolve(child));
            }
            return ParquetField.group(field.name(), field.repetition(), field.annotation(), children)
                    .withId(field.id());
        }
        int column = columns++;
        boolean int96 = field.physical() == Physical.INT96;
        if (!int96 && field.kind() != Kind.INSTANT) {
            return field;
        }
        if (named == null) {
            named = namedZones();
        }
        String zone = column < named.size() ? named.get(column) : null;
        if (zone == null ? int96 && footer.createdBy().startsWith("impala") : zone.isEmpty()) {
            Annotation local = Annotation.time(
                    Kind.LOCAL_TIMESTAMP, int96 ? 9 : field.annotation().scale());
            return ParquetField.scalar(field.name(), field.repetition(), field.physical(), local)
                    .withId(field.id());
        } else if (zone != null) {
            zones.put(column, zone);
        }
        return field;
    }

    /** See {@link ArrowZones#of}. A tool that changed the columns may have kept a schema that no longer fits. */
    private List<@Nullable String> namedZones() {
        String arrow = footer.properties().get("ARROW:schema");
        String pandas = footer.properties().get("pandas");
        SchemaNode root = SchemaNode.of(footer.schema());
        List<@Nullable String> found = arrow == null ? new ArrayList<>() : ArrowZones.of(arrow);
        if (found.size() != root.endColumn()) {
            found.clear();
            Map<String, String> byName = pandas == null ? Map.of() : pandasZones(pandas);
            for (SchemaNode column : root.children()) {
                while (found.size() < column.endColumn()) {
                    found.add(byName.get(column.name()));
                }
            }
        }
        return found;
    }

    /** All that fastparquet writes: JSON with an object for each column, whose metadata is one more object. */
    private static Map<String, String> pandasZones(String json) {
        Map<String, String> byName = new HashMap<>();
        Matcher columns = Pattern.compile("\\{[^{}]*+(\\{[^{}]*+}[^{}]*+)?}").matcher(json);
        while (columns.find()) {
            Map<String, String> members = new HashMap<>();
            for (Matcher member = Json.MEMBER.matcher(columns.group()); member.find(); ) {
                members.put(
                        member.group(1), Json.ESCAPE.matcher(member.group(2)).replaceAll(Json::unescape));
            }
            String name = members.getOrDefault("field_name", members.getOrDefault("name", ""));
            if (members.getOrDefault("pandas_type", "").startsWith("datetime")) {
                boolean zoned = "datetimetz".equals(members.get("pandas_type"));
                byName.put(name, members.getOrDefault("timezone", zoned ? "unknown" : ""));
            }
        }
        return byName;
    }

    private static final class Json {
        static final Pattern MEMBER = Pattern.compile("\"(\\w+)\"\\s*:\\s*\"((?:[^\"\\\\]++|\\\\.)*+)\"");
        static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

        static String unescape(MatchResult escape) {
            String code = escape.group(1);
            return Matcher.quoteReplacement(
                    code == null ? escape.group(2) : Character.toString(Integer.parseInt(code, 16)));
        }
    }
}
