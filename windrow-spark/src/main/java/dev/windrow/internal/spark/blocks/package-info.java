/** Moves blocks through Spark as bytes, and puts them back in order. */
@NullMarked
package dev.windrow.internal.spark.blocks;

import org.jspecify.annotations.NullMarked;
