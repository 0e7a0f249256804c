/** The salted hash by which keys are sampled, split and put into buckets. */
@NullMarked
package dev.windrow.internal.codec.share;

import org.jspecify.annotations.NullMarked;
