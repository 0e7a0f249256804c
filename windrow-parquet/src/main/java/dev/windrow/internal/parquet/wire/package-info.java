/** Bounded reading of bytes that may be damaged, and Thrift's compact protocol, in which Parquet keeps its metadata. */
@NullMarked
package dev.windrow.internal.parquet.wire;

import org.jspecify.annotations.NullMarked;
