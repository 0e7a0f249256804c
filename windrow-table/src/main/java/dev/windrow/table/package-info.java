/** Bucketed tables, and the bucket hashes of other engines. */
@NullMarked
package dev.windrow.table;

import org.jspecify.annotations.NullMarked;
