/** Real servers for tests and benchmarks, on the loopback address. Each starts on first use and ends with the JVM. */
@NullMarked
package dev.windrow.servers;

import org.jspecify.annotations.NullMarked;
