/** Which Java types stand for which Parquet types, starting from a record class or from a file's schema. */
@NullMarked
package dev.windrow.internal.parquet.mapping;

import org.jspecify.annotations.NullMarked;
