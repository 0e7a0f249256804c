/** Sums, averages and variances. */
@NullMarked
package dev.windrow.internal.aggregation.number;

import org.jspecify.annotations.NullMarked;
