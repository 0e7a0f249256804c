/** What a file format provides, so that listing, splitting and committing are written once. */
@NullMarked
package dev.windrow.internal.format;

import org.jspecify.annotations.NullMarked;
