/** Batch jobs over typed, keyed data. */
module dev.windrow {
    requires transitive org.jspecify;

    exports dev.windrow;
    exports dev.windrow.io;
}
