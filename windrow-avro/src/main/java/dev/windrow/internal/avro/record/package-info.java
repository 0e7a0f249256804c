/** Binds Avro rows to Java records. */
@NullMarked
package dev.windrow.internal.avro.record;

import org.jspecify.annotations.NullMarked;
