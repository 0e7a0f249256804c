/** The state of an aggregation, for many keys at once. */
@NullMarked
package dev.windrow.internal.aggregation;

import org.jspecify.annotations.NullMarked;
