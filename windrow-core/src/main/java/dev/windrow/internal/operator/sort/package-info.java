/** The one external sort, on which sorting, grouping and joining all rest. */
@NullMarked
package dev.windrow.internal.operator.sort;

import org.jspecify.annotations.NullMarked;
