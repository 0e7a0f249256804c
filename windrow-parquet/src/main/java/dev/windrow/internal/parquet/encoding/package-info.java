/** The encodings of levels and values inside a page. Decoders fill primitive arrays, a batch at a time. */
@NullMarked
package dev.windrow.internal.parquet.encoding;

import org.jspecify.annotations.NullMarked;
