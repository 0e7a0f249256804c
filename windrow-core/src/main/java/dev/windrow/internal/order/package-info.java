/** Orderings as the engine runs them: on bytes where it can, and else on objects. */
@NullMarked
package dev.windrow.internal.order;

import org.jspecify.annotations.NullMarked;
