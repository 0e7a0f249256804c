package harvest;

import dev.windrow.avro.Avro;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.io.IOException;

public final class OtherFormats {
    public static void main(String[] arguments) throws IOException {
        Totals.run(JsonLines::of);
        Totals.run(Parquet::of);
        Totals.run(Avro::of);
    }
}
