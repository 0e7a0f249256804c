/** Footers and page headers. The numbers of fields are those of {@code parquet.thrift}, which defines the format. */
@NullMarked
package dev.windrow.internal.parquet.metadata;

import org.jspecify.annotations.NullMarked;
