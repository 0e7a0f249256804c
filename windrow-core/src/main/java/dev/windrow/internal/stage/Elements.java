package dev.windrow.internal.stage;

import dev.windrow.Fn;

/** Gives the values of a key, which an aggregation has put into one list. */
public record Elements() implements Fn<Iterable<?>, Iterable<?>> {

    @Override
    public Iterable<?> apply(Iterable<?> list) {
        return list;
    }
}
