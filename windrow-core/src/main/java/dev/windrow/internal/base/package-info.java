/** What every layer needs: failures, call sites, record reflection and class copies. */
@NullMarked
package dev.windrow.internal.base;

import org.jspecify.annotations.NullMarked;
