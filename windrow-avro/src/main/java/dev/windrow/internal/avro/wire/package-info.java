/** Avro's binary encoding and container files, read with every length checked. */
@NullMarked
package dev.windrow.internal.avro.wire;

import org.jspecify.annotations.NullMarked;
