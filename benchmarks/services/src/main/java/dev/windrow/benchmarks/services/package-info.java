/** Jobs on real servers, each beside what it is measured by. */
@NullMarked
package dev.windrow.benchmarks.services;

import org.jspecify.annotations.NullMarked;
