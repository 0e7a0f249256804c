/** Avro schemas. They are parsed here because Avro's own parser is slow to start and prints a logging warning. */
@NullMarked
package dev.windrow.internal.avro.schema;

import org.jspecify.annotations.NullMarked;
