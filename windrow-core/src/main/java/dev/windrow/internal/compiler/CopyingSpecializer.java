package dev.windrow.internal.compiler;

import dev.windrow.internal.base.Specializer;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Specialises by copying templates as hidden classes. No other class copies any. */
public final class CopyingSpecializer extends Specializer {
    /** For a large stage. */
    public static final Specializer ALWAYS = new CopyingSpecializer(true);

    /** For all other work of a context. It defines a copy only for code that has counted enough uses to ask for one. */
    public static final Specializer ON_DEMAND = new CopyingSpecializer(false);

    private static final int MOST_COPIES = 1024;

    private static final Map<List<WeakClass>, Class<?>> COPIES = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<List<WeakClass>, Class<?>> eldest) {
            return size() > MOST_COPIES;
        }
    };

    private final boolean on;

    private CopyingSpecializer(boolean on) {
        this.on = on;
    }

    @Override
    public boolean isOn() {
        return on;
    }

    @Override
    public <T> T create(Class<T> supertype, Class<? extends T> template, Object... arguments) {
        return construct(supertype, on ? copyFor(template, arguments) : template, arguments);
    }

    @Override
    public Class<?> define(Class<?> template, Object constant) {

        String file = template.getName().substring(template.getPackageName().length() + 1) + ".class";
        try (InputStream in = Objects.requireNonNull(template.getResourceAsStream(file), file)) {
            return MethodHandles.privateLookupIn(template, MethodHandles.lookup())
                    .defineHiddenClassWithClassData(in.readAllBytes(), constant, true)
                    .lookupClass();
        } catch (IOException | IllegalAccessException e) {
            throw new IllegalStateException("Cannot copy " + template.getName(), e);
        }
    }

    private Class<?> copyFor(Class<?> template, Object[] arguments) {
        List<WeakClass> key = new ArrayList<>();
        key.add(new WeakClass(template));
        for (Object argument : arguments) {
            key.add(new WeakClass(argument.getClass()));
        }
        synchronized (COPIES) {
            return COPIES.computeIfAbsent(key, unused -> define(template, template));
        }
    }

    /** A copy outlives its job, and must not keep the job's class loader alive. */
    private static final class WeakClass extends WeakReference<Class<?>> {
        private final int hash;

        WeakClass(Class<?> type) {
            super(type);
            hash = type.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Class<?> type = get();
            return other == this || (type != null && other instanceof WeakClass that && that.refersTo(type));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
