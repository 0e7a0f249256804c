package dev.windrow.internal.json;

import dev.windrow.internal.format.text.Lines;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** Jackson's settings and limits. */
final class Jackson {
    static final int DEEPEST = 500;

    private static final int LONGEST_NUMBER = 10_000;
    private static final int LONGEST_TEXT = Lines.LONGEST;

    private Jackson() {}

    /** A factory for one thread, so that the buffers that it recycles for each line are not contended. */
    static JsonFactory newFactory() {
        return JsonFactory.builder()
                .recyclerPool(JsonRecyclerPools.newBoundedPool(1))
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxNumberLength(LONGEST_NUMBER)
                        .maxStringLength(LONGEST_TEXT)
                        .maxNameLength(LONGEST_TEXT)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .build())
                // Python and DuckDB write NaN without quotes.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .rootValueSeparator((String) null)
                .build();
    }

    /** The cause and the remedy, without Jackson's advice on settings that users cannot reach. */
    static String explain(JacksonException failure, String remedy) {
        String message = failure.getOriginalMessage()
                .replaceFirst(
                        "(?s)(, from `| \\(start marker| \\(for \\w+ starting|: enable `| \\(consider| \\(not recognized).*",
                        "");
        return failure instanceof StreamConstraintsException
                ? message + "), which is the limit. Flatten or shorten the value."
                : "This is not valid JSON: " + message + ". " + remedy;
    }
}
