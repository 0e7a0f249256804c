/** Checked mode: wrappers that make the embedded engine behave like a hostile cluster. No other job loads them. */
@NullMarked
package dev.windrow.internal.checked;

import org.jspecify.annotations.NullMarked;
