/** Operators on all the values of a key: aggregation, and functions of a key's stream. */
@NullMarked
package dev.windrow.internal.operator.group;

import org.jspecify.annotations.NullMarked;
