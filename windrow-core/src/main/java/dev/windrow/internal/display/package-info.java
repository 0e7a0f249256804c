/** What people see of a job: tables of rows, the progress line and the report page. */
@NullMarked
package dev.windrow.internal.display;

import org.jspecify.annotations.NullMarked;
