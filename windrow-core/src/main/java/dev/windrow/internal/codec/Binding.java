package dev.windrow.internal.codec;

/** A class as one context sees it. Threads race on the two mutable fields, and either value of each is right. */
final class Binding {
    final Class<?> type;
    final int tag;

    /** Replaced once, if it is a record's and turns out hot. */
    ClassCodec codec;

    boolean roundTripped;

    Binding(Class<?> type, ClassCodec codec) {
        this.type = type;
        this.tag = Tags.of(codec.type);
        this.codec = codec;
    }
}
