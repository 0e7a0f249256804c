/** The API: a {@code Context} makes pipes, and pipes are grouped, joined and written. */
@NullMarked
package dev.windrow;

import org.jspecify.annotations.NullMarked;
