package dev.windrow.internal.avro.schema;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A schema's JSON as maps, lists, strings and numbers. */
public final class JsonTrees {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonTrees() {}

    static @Nullable Object parse(String text) {
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), text)) {
            return in.nextToken() == null ? null : read(in);
        }
    }

    public static String print(Object tree) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(tree, out);
        }
        return text.toString();
    }

    private static @Nullable Object read(JsonParser in) {
        JsonToken token = in.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                in.nextToken();
                members.put(name, read(in));
            }
            return members;
        } else if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(in));
            }
            return items;
        }
        return token.isNumeric() ? in.getNumberValue() : token == JsonToken.VALUE_STRING ? in.getString() : null;
    }

    private static void write(@Nullable Object tree, JsonGenerator out) {
        if (tree instanceof Map<?, ?> members) {
            out.writeStartObject();
            members.forEach((name, value) -> write(value, out.writeName((String) name)));
            out.writeEndObject();
        } else if (tree instanceof List<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(item, out));
            out.writeEndArray();
        } else if (tree instanceof Integer number) {
            out.writeNumber(number);
        } else {
            out.writeString((String) tree);
        }
    }
}
