package dev.windrow.internal.json;

import dev.windrow.internal.format.tree.BadValue;
import dev.windrow.internal.format.tree.ValueType;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the values of one Java type, on one thread. */
@FunctionalInterface
interface ValueReader {
    /** Reads from the current token, which is not a null, to the value's last. */
    @Nullable
    Object read(JsonParser in, JsonToken token) throws BadValue;

    /** Reads what a place of the type holds, for any token. */
    default @Nullable Object readHeld(JsonParser in, JsonToken token, ValueType type) throws BadValue {
        return type.wrap(token == JsonToken.VALUE_NULL ? null : read(in, token));
    }

    static BadValue mismatch(JsonToken token, String declared) {
        String found = switch (token) {
            case START_OBJECT -> "an object, which fits a record or a Map";
            case START_ARRAY -> "an array, which fits a List";
            case VALUE_STRING -> "a string";
            case VALUE_TRUE, VALUE_FALSE -> "a boolean";
            case VALUE_NULL -> "null";
            default -> "a number";
        };
        return new BadValue(
                "Expected " + declared + " but found " + found + ". Correct it, or declare a type that fits.");
    }
}
