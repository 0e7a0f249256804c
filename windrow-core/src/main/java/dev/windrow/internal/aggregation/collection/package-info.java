/** Aggregations that keep values: lists, sets, samples and JDK collectors. */
@NullMarked
package dev.windrow.internal.aggregation.collection;

import org.jspecify.annotations.NullMarked;
