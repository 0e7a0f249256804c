package dev.windrow.internal.format.text;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.format.RowOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A template for {@link ClassCopies}. */
final class LineLoop implements LinePump {
    private final RowOutput<String> out;

    LineLoop(RowOutput<String> out) {
        this.out = out;
    }

    @Override
    public @Nullable String untilBad(Lines lines) throws IOException {
        String line = lines.next();
        while (line != null && lines.problem() == null) {
            out.accept(line);
            line = lines.next();
        }
        return line;
    }
}
