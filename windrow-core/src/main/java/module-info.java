/** Batch jobs over typed, keyed data. */
module dev.windrow {
    requires transitive org.jspecify;
    requires de.siegmar.fastcsv;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.tukaani.xz;
    requires static com.github.luben.zstd_jni;

    exports dev.windrow;
    exports dev.windrow.aggregate;
    exports dev.windrow.io;
}
