/** The jobs on DuckDB and parallel streams, and the SQL that DuckDB shares with Spark. */
@NullMarked
package dev.windrow.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
