/** The engine that runs a job on this JVM's threads. */
@NullMarked
package dev.windrow.internal.engine.embedded;

import org.jspecify.annotations.NullMarked;
