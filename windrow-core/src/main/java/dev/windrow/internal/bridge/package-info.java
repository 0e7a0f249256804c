/** How Windrow's other public APIs reach the plan behind the core's. It belongs to the API layer. */
@NullMarked
package dev.windrow.internal.bridge;

import org.jspecify.annotations.NullMarked;
