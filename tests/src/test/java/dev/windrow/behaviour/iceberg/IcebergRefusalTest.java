package dev.windrow.behaviour.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.iceberg.IcebergTable;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is not supported is refused by name, on the driver of any engine. */
@Tag("embedded")
class IcebergRefusalTest extends OnIceberg {
    @Test
    void aTypeThatWeLack() {
        IcebergTable<Item> table = create(3);
        table.append(items(0, 1));
        raw().updateSchema().addColumn("extra", Types.VariantType.get()).commit();

        assertThat(table.rows().collect()).isEqualTo(list(0, 1));
        assertThatThrownBy(() -> open(Row.class).rows().collect())
                .hasMessageContaining("extra has the Iceberg type variant");
        assertThatThrownBy(() -> table.append(items(0, 1))).hasMessageContaining("extra has the Iceberg type variant");
    }

    @Test
    void filesOfOtherFormats() {
        IcebergTable<Item> table = create(2);
        table.append(items(0, 1));
        raw().newRowDelta()
                .addDeletes(equality(new Written("/nowhere/deletes.avro", 10, 1), raw().spec(), "", 1))
                .commit();
        assertThatThrownBy(() -> table.rows().count()).hasMessageContaining("AVRO files");

        table.overwrite(items(0, 1));
        raw().newAppend()
                .appendFile(data(new Written("/nowhere/rows.orc", 10, 1), ""))
                .commit();
        assertThatThrownBy(() -> table.rows().count()).hasMessageContaining("ORC files");
    }

    @Test
    void encryption() {
        IcebergTable<Item> table = create(3);
        raw().newAppend()
                .appendFile(DataFiles.builder(raw().spec())
                        .copy(data(new Written("/nowhere/rows.parquet", 10, 1), ""))
                        .withEncryptionKeyMetadata(ByteBuffer.allocate(16))
                        .build())
                .commit();
        assertThatThrownBy(() -> table.rows().count()).hasMessageContaining("encrypted files");

        editMetadata(metadata -> metadata.setProperties(Map.of(TableProperties.ENCRYPTION_TABLE_KEY, "master")));
        assertThatThrownBy(() -> table.append(items(0, 1))).hasMessageContaining("is encrypted");
    }

    @Test
    void aDateThatWasPromotedToATimestamp() {
        IcebergTable<Item> table = create(3);
        editMetadata(metadata -> metadata.setCurrentSchema(
                new Schema(NestedField.optional(3, "day", Types.TimestampType.withoutZone())), 3));

        assertThatThrownBy(() -> table.rows().count()).hasMessageContaining("promoted from date to timestamp");
    }

    @Test
    void aLaterFormatVersion() throws IOException {
        Path location = directory.resolve("table");
        assertThatThrownBy(() -> IcebergTable.create(ctx, location, Item.class, Map.of("format-version", "4")))
                .hasMessageContaining("create at IcebergRefusalTest.java")
                .hasMessageContaining("format version 4");

        IcebergTable.create(ctx, location, Item.class, Map.of("format-version", "3"));
        replace(location.resolve("metadata/v1.metadata.json"), "\"format-version\":3", "\"format-version\":4");
        assertThatThrownBy(() -> IcebergTable.open(ctx, location, Item.class)).hasMessageContaining("format version 4");
    }

    @Test
    void anUnknownTransformIsReadButNotWritten() throws IOException {
        Path location = directory.resolve("table");
        IcebergTable.create(ctx, location, Item.class, "bucket(2, id)").append(items(0, 6));
        replace(location.resolve("metadata/v2.metadata.json"), "bucket[2]", "zorder[2]");
        IcebergTable<Item> table = IcebergTable.open(ctx, location, Item.class);
        List<Runnable> writes = List.of(
                () -> table.append(items(0, 1)), () -> table.deleteWhere(item -> item.id() == 1), table::compact);

        assertThat(writes)
                .allSatisfy(write -> assertThatThrownBy(write::run).hasMessageContaining("transform zorder[2]"));
        assertThat(table.keyed(Long.class, "id").values().collect()).containsExactlyInAnyOrderElementsOf(list(0, 6));
    }

    private static void replace(Path file, String text, String other) throws IOException {
        Files.writeString(file, Files.readString(file).replace(text, other));
    }
}
