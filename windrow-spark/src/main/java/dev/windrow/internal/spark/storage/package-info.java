/** Files through Hadoop's file systems. */
@NullMarked
package dev.windrow.internal.spark.storage;

import org.jspecify.annotations.NullMarked;
