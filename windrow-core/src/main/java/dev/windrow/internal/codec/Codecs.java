package dev.windrow.internal.codec;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Specializer;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one context encodes, each with its tag and its codec. Thread-safe.
 *
 * <p>Bytes hold a hash of a class's name and not the name. So they can be read by the instance that wrote them, or by
 * one that has been given its {@link #classNames} through {@link #learn}.
 */
public abstract class Codecs {

    private final ClassLoader loader;
    final Specializer specializer;
    private final CodecBinding.Table bindings = new CodecBinding.Table();
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<Integer, String> namesByTag = new HashMap<>();
    private final SharedValues shared = new SharedValues();

    /** The loader finds the classes that only another JVM has seen. */
    protected Codecs(ClassLoader loader, Specializer specializer) {
        this.specializer = specializer;
        this.loader = loader;
    }

    /** The registered codec that applies to the class, or else Windrow's own. */
    public abstract ClassCodec codecFor(Class<?> type);

    /** Windrow's own codec for the class, whatever is registered. */
    public abstract ClassCodec builtIn(Class<?> type);

    public abstract boolean isRegistered(Class<?> type);

    /** Notes that the current thread works with this instance's context, for code that has no context at hand. */
    public abstract void use();

    /** Undoes {@link #use} for every thread. */
    public abstract void retire();

    public Coder newCoder() {
        return new ClassCoder(this);
    }

    /** The listener is told, at least once, of each class that the coder sends through Java serialization. */
    public Coder newCoder(Specializer stage, Consumer<Class<?>> onJavaSerialization) {
        return new ClassCoder(this, stage, onJavaSerialization);
    }

    /** The names behind the tags that were written or learned so far. */
    public synchronized Set<String> classNames() {
        Set<String> names = new TreeSet<>(namesByTag.values());
        names.addAll(shared.names());
        return names;
    }

    /** Lets bytes refer to an immutable value by an id that is the same in every JVM, unless too many do already. */
    public boolean share(long id, Serializable value) {
        return shared.add(id, value);
    }

    public @Nullable Object shared(long id) {
        return shared.find(id);
    }

    /** Makes the tags of these classes readable. Each is loaded when it is first read. */
    public synchronized void learn(Collection<String> names) {
        for (String name : names) {
            if (name.startsWith(SharedValues.MARK)) {
                shared.learn(name);
            } else {
                learn(name);
            }
        }
    }

    private void learn(String name) {
        String earlier = namesByTag.putIfAbsent(Tags.ofName(name), name);
        if (earlier != null && !earlier.equals(name)) {
            throw new Failure("The names of the classes " + earlier + " and " + name
                    + " have the same hash, so their values cannot be told apart. Rename one of them.");
        }
    }

    public CodecBinding binding(Class<?> type) {
        CodecBinding binding = bindings.find(type);
        return binding == null ? bind(type) : binding;
    }

    public CodecBinding binding(int tag) {
        CodecBinding binding = bindings.find(tag);
        return binding == null ? binding(Tags.isHashed(tag) ? classOf(tag) : Tags.commonClass(tag)) : binding;
    }

    private Class<?> classOf(int tag) {
        String name = nameOf(tag);
        try {
            return load(name);
        } catch (ClassNotFoundException e) {
            throw new Failure("The class " + name + " is missing here. Put it in the job's jar.", e);
        }
    }

    private synchronized String nameOf(int tag) {
        String name = namesByTag.get(tag);
        if (name == null) {
            throw new IllegalStateException("No class with the tag " + tag + " was written or learned here");
        }
        return name;
    }

    protected CodecBinding bind(Class<?> type) {
        // Finding a codec can run a class's initializer, which must not happen under the lock.
        CodecBinding created = new CodecBinding(type, codecFor(type), this);
        synchronized (this) {
            CodecBinding existing = bindings.find(type);
            if (existing != null) {
                return existing;
            }
            if (Tags.isHashed(created.tag)) {
                remember(created.codec.type);
                learn(created.codec.type.getName());
            }
            bindings.add(created);
            return created;
        }
    }

    /** Notes the class that a name stands for, which the loader may not know, or may know another of. */
    public synchronized void remember(Class<?> type) {
        Class<?> earlier = classes.putIfAbsent(type.getName(), type);
        if (earlier != null && earlier != type) {
            throw new Failure("Two different classes are named " + type.getName() + ", one from "
                    + earlier.getClassLoader() + " and one from " + type.getClassLoader()
                    + ". Use a separate Context for each, or rename one.");
        }
    }

    public Class<?> load(String name) throws ClassNotFoundException {
        synchronized (this) {
            Class<?> known = classes.get(name);
            if (known != null) {
                return known;
            }
        }
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException missing) {
            // Under "java Job.java", in jshell or in a plugin, only the job's own classes know their loader.
            for (ClassLoader other : loadersMet()) {
                try {
                    return Class.forName(name, false, other);
                } catch (ClassNotFoundException e) {
                    missing.addSuppressed(e);
                }
            }
            throw missing;
        }
    }

    private synchronized List<ClassLoader> loadersMet() {
        return classes.values().stream()
                .map(Class::getClassLoader)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
