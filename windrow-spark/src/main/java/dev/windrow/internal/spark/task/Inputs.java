package dev.windrow.internal.spark.task;

import dev.windrow.internal.spark.blocks.ChunkSource;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.rdd.RDD;

/** What a stage reads besides files: exchanges by their id, and the user's RDDs by theirs. */
public record Inputs(Map<Long, ChunkSource> exchanges, Map<Integer, RDD<?>> rdds) implements Serializable {}
