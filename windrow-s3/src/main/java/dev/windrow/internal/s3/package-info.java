/**
 * S3 as a {@code Storage}, on the AWS SDK. {@code S3Storage} says what each operation means there, {@code Requests}
 * sends them, and the other classes each move bytes or names one way.
 */
@NullMarked
package dev.windrow.internal.s3;

import org.jspecify.annotations.NullMarked;
