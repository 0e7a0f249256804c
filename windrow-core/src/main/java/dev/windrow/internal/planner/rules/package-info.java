/** Rewrites that make a plan cheaper and leave its rows and layouts as they were. One rule to a file. */
@NullMarked
package dev.windrow.internal.planner.rules;

import org.jspecify.annotations.NullMarked;
