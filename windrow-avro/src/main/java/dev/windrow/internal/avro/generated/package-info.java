/** Binds Avro rows to generated classes. Only this package loads Avro's own library. */
@NullMarked
package dev.windrow.internal.avro.generated;

import org.jspecify.annotations.NullMarked;
