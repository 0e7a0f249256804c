package dev.windrow.internal.spark.blocks;

import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** An RDD that links with both versions of Scala: see {@link Scala}. */
public abstract class PortableRdd<T extends @Nullable Object> extends RDD<T> implements Scala.OlderRdd {
    private final transient Seq<Dependency<?>> dependencies;

    protected PortableRdd(SparkContext spark, List<? extends Dependency<?>> dependencies) {
        // The other constructor takes a Seq. This parent only supplies the context, and is no dependency.
        super(spark.emptyRDD(Scala.<Object>anyTag()), Scala.anyTag());
        this.dependencies = Scala.seq(dependencies);
    }

    /** Where most of a partition's input is. */
    protected List<String> hosts(Partition partition) {
        return List.of();
    }

    @Override
    public final Seq<Dependency<?>> getDependencies() {
        return dependencies;
    }

    @Override
    public final Seq<String> getPreferredLocations(Partition partition) {
        return Scala.seq(hosts(partition));
    }
}
