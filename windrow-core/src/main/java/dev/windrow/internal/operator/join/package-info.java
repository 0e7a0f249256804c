/** Joins: by merging the two sides of a part, or by looking rows up in a table that every worker has. */
@NullMarked
package dev.windrow.internal.operator.join;

import org.jspecify.annotations.NullMarked;
