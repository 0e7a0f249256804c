package dev.windrow;

import dev.windrow.internal.engine.EngineProvider;

/** Where jobs run. A context uses the embedded engine, unless it is given another or was started by {@code spark-submit}. */
public sealed interface Engine permits EngineProvider {}
