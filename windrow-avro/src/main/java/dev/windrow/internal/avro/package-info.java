/** Reads and writes Avro container files, whatever the rows are bound to. */
@NullMarked
package dev.windrow.internal.avro;

import org.jspecify.annotations.NullMarked;
