/** Narrow steps, which are fused into a chain that each row is pushed through. */
@NullMarked
package dev.windrow.internal.operator.step;

import org.jspecify.annotations.NullMarked;
