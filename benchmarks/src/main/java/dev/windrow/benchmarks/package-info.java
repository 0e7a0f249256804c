/** The harness: options, and one JVM for each job on each engine. */
@NullMarked
package dev.windrow.benchmarks;

import org.jspecify.annotations.NullMarked;
