package dev.windrow.internal.codec;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.codec.reflect.Fields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class as one context sees it. Threads race on the two mutable fields, and either value of each is right. */
public final class CodecBinding {
    private static final int MOST_KEY_DEPTH = 4;

    public final Class<?> type;
    final int tag;

    /** See {@link Coder#isOwnKey}. */
    final boolean ownKey;

    /** Replaced once, if it is a record's and turns out hot. */
    public ClassCodec codec;

    boolean roundTripped;

    public CodecBinding(Class<?> type, ClassCodec codec, @Nullable Codecs registered) {
        this.ownKey = type.isRecord() && hasOneEncoding(type, registered, 0);
        this.type = type;
        this.tag = Tags.of(codec.type);
        this.codec = codec;
    }

    /** Whether the declaration of a class proves that its equal values are encoded alike. */
    private static boolean hasOneEncoding(Class<?> type, @Nullable Codecs registered, int depth) {
        if (registered != null && registered.isRegistered(type)) {
            return false;
        } else if (!type.isRecord()) {
            return !type.isArray() && Declarations.hasOneForm(type);
        }
        boolean all = depth < MOST_KEY_DEPTH && !Fields.isJdk(type);
        for (RecordShape.Component component : RecordShape.declared(type)) {
            all = all && hasOneEncoding(component.type(), registered, depth + 1);
        }
        return all;
    }

    /** Bindings by class and by tag. Lookups take no lock and allocate nothing; a miss may be stale. */
    static final class Table {
        // Open addressing, at most a quarter full. An array is never changed once it is published.
        private volatile @Nullable CodecBinding[] byClass = new CodecBinding[1];
        private volatile @Nullable CodecBinding[] byTag = new CodecBinding[1];
        private final List<CodecBinding> all = new ArrayList<>();

        @Nullable
        CodecBinding find(Class<?> type) {
            @Nullable CodecBinding[] slots = byClass;
            for (int slot = type.hashCode(); ; slot++) {
                CodecBinding binding = slots[slot & (slots.length - 1)];
                if (binding == null || binding.type == type) {
                    return binding;
                }
            }
        }

        @Nullable
        CodecBinding find(int tag) {
            @Nullable CodecBinding[] slots = byTag;
            for (int slot = tag; ; slot++) {
                CodecBinding binding = slots[slot & (slots.length - 1)];
                if (binding == null || binding.tag == tag) {
                    return binding;
                }
            }
        }

        /** The caller holds a lock. */
        void add(CodecBinding added) {
            all.add(added);
            @Nullable CodecBinding[] classes = new CodecBinding[8 * Integer.highestOneBit(all.size())];
            @Nullable CodecBinding[] tags = new CodecBinding[classes.length];
            for (CodecBinding binding : all) {
                insert(classes, binding.type.hashCode(), binding);
                insert(tags, binding.tag, binding);
            }
            byClass = classes;
            byTag = tags;
        }

        private static void insert(@Nullable CodecBinding[] slots, int hash, CodecBinding binding) {
            int slot = hash;
            while (slots[slot & (slots.length - 1)] != null) {
                slot++;
            }
            slots[slot & (slots.length - 1)] = binding;
        }
    }
}
