/** Iceberg's types, values and partition terms, beside ours. */
@NullMarked
package dev.windrow.internal.iceberg.schema;

import org.jspecify.annotations.NullMarked;
