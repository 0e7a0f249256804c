/** Apache Iceberg tables, with no Spark and no Hadoop. Start at {@link dev.windrow.iceberg.IcebergTable}. */
@NullMarked
package dev.windrow.iceberg;

import org.jspecify.annotations.NullMarked;
