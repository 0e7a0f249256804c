/**
 * Small summaries of many values. Each is a function of the values alone, whatever their order and wherever partial
 * results were cut, so an estimate is the same on every engine and at every memory size.
 */
@NullMarked
package dev.windrow.internal.aggregation.sketch;

import org.jspecify.annotations.NullMarked;
