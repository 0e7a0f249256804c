/**
 * Turns a plan into stages and has an engine run them. It goes from the sources on, running a stage as soon as its
 * blocks are needed, so every later choice is made from measured sizes.
 */
@NullMarked
package dev.windrow.internal.planner;

import org.jspecify.annotations.NullMarked;
