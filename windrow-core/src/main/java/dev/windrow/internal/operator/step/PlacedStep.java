package dev.windrow.internal.operator.step;

import dev.windrow.internal.base.CallSite;
import java.io.Serializable;

/** A step and the line that added it. */
public record PlacedStep(Step step, CallSite site) implements Serializable {}
