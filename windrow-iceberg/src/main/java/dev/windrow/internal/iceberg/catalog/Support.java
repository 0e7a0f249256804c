package dev.windrow.internal.iceberg.catalog;

import dev.windrow.internal.base.Failure;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Types;

/** Refuses, by name, what the library accepts in a table's metadata and we would misread or damage. */
public final class Support {
    private static final int LATEST_VERSION = 3;

    private Support() {}

    public static void checkVersion(int version) {
        if (version > LATEST_VERSION) {
            throw new Failure("Windrow does not support Iceberg's format version " + version
                    + ". Use a table of version 1 to " + LATEST_VERSION + ".");
        }
    }

    static void checkReadable(TableMetadata metadata, String name) {
        checkVersion(metadata.formatVersion());
        if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)
                || !metadata.encryptionKeys().isEmpty()) {
            throw new Failure("The Iceberg table " + name
                    + " is encrypted, which Windrow does not support. Use an engine that has its keys.");
        }
        // The library would take the old files' bounds, which are days, for microseconds.
        for (Schema earlier : metadata.schemas()) {
            for (int id : earlier.idToName().keySet()) {
                if (earlier.findType(id) instanceof Types.DateType
                        && (metadata.schema().findType(id) instanceof Types.TimestampType
                                || metadata.schema().findType(id) instanceof Types.TimestampNanoType)) {
                    throw new Failure(
                            "The column " + metadata.schema().findColumnName(id) + " of the Iceberg table " + name
                                    + " was promoted from date to timestamp, which Windrow does not support."
                                    + " Use the engine that changed it.");
                }
            }
        }
    }

    /** Any commit may rewrite manifests, and could not keep partition values whose type it does not know. */
    static void checkWritable(TableState state) {
        for (PartitionSpec spec : state.specsInUse()) {
            for (PartitionField field : spec.fields()) {
                if (field.transform() instanceof UnknownTransform) {
                    throw new Failure("The Iceberg table " + state.table().name() + " is partitioned by the transform "
                            + field.transform() + ", which Windrow does not support. It can be read, but not written.");
                }
            }
        }
    }
}
