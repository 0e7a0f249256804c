/** The few things that Windrow asks of a file system. */
@NullMarked
package dev.windrow.internal.storage;

import org.jspecify.annotations.NullMarked;
