/** What a Parquet file says of its columns: their stored types, their meaning and their nesting. */
@NullMarked
package dev.windrow.internal.parquet.schema;

import org.jspecify.annotations.NullMarked;
