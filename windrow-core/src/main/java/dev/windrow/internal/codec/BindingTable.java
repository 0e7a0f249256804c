package dev.windrow.internal.codec;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bindings by class and by tag. Lookups take no lock and allocate nothing; a miss may be stale. */
final class BindingTable {
    // Open addressing, at most a quarter full. An array is never changed once it is published.
    private volatile @Nullable Binding[] byClass = new Binding[1];
    private volatile @Nullable Binding[] byTag = new Binding[1];
    private final List<Binding> all = new ArrayList<>();

    @Nullable
    Binding find(Class<?> type) {
        @Nullable Binding[] slots = byClass;
        for (int slot = type.hashCode(); ; slot++) {
            Binding binding = slots[slot & (slots.length - 1)];
            if (binding == null || binding.type == type) {
                return binding;
            }
        }
    }

    @Nullable
    Binding find(int tag) {
        @Nullable Binding[] slots = byTag;
        for (int slot = tag; ; slot++) {
            Binding binding = slots[slot & (slots.length - 1)];
            if (binding == null || binding.tag == tag) {
                return binding;
            }
        }
    }

    /** The caller holds a lock. */
    void add(Binding added) {
        all.add(added);
        @Nullable Binding[] classes = new Binding[8 * Integer.highestOneBit(all.size())];
        @Nullable Binding[] tags = new Binding[classes.length];
        for (Binding binding : all) {
            insert(classes, binding.type.hashCode(), binding);
            insert(tags, binding.tag, binding);
        }
        byClass = classes;
        byTag = tags;
    }

    private static void insert(@Nullable Binding[] slots, int hash, Binding binding) {
        int slot = hash;
        while (slots[slot & (slots.length - 1)] != null) {
            slot++;
        }
        slots[slot & (slots.length - 1)] = binding;
    }
}
