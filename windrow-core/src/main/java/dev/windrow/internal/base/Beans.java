package dev.windrow.internal.base;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells beans: classes with a public constructor without arguments, and a getter and a setter for every field. */
public final class Beans {
    /** A field with its public methods. */
    public record Property(Field field, Method getter, Method setter) {}

    /** A bean's properties, those of its superclasses first, or else why the class is none. */
    private record Finding(List<Property> properties, String flaw) {}

    private static final ClassValue<Finding> FINDINGS = new ClassValue<>() {
        @Override
        protected Finding computeValue(Class<?> type) {
            List<Property> properties = new ArrayList<>();
            String flaw;
            try {
                flaw = examine(type, properties);
            } catch (LinkageError e) {
                flaw = "its members cannot be loaded";
            }
            return new Finding(flaw.isEmpty() ? List.copyOf(properties) : List.of(), flaw);
        }
    };

    /** Subclasses override these as a matter of course, so a call to one is never taken for the superclass's. */
    public static final Set<String> OFTEN_OVERRIDDEN = Set.of("equals", "hashCode", "toString", "canEqual");

    private static final ClassValue<Boolean> OVERRIDES_NOTHING = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Map<List<Object>, Class<?>> declarers = new HashMap<>();
            for (Class<?> owner = type; owner != null && !isJdk(owner); owner = owner.getSuperclass()) {
                List<Method> methods = new ArrayList<>(List.of(owner.getDeclaredMethods()));
                Collections.addAll(methods, owner.getMethods());
                for (Method method : methods) {
                    Class<?> declarer = method.getDeclaringClass();
                    if ((method.getModifiers() & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PRIVATE)) == 0
                            && !isJdk(declarer)
                            && !OFTEN_OVERRIDDEN.contains(method.getName())) {
                        Class<?> below = declarers.putIfAbsent(
                                List.of(method.getName(), List.of(method.getParameterTypes())), declarer);
                        if (below != null && below != declarer) {
                            return false;
                        }
                    }
                }
            }
            return true;
        }
    };

    private Beans() {}

    /** Whether each method that a superclass of the user's implements is the one that this class runs. */
    public static boolean overridesNothing(Class<?> type) {
        return OVERRIDES_NOTHING.get(type);
    }

    public static boolean isBean(Class<?> type) {
        return !isJdk(type) && !type.isRecord() && flaw(type).isEmpty();
    }

    /** Why a class is no bean, as a clause, or nothing if it is one. */
    public static String flaw(Class<?> type) {
        return FINDINGS.get(type).flaw;
    }

    public static List<Property> properties(Class<?> bean) {
        return FINDINGS.get(bean).properties;
    }

    private static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    private static String examine(Class<?> type, List<Property> properties) {
        boolean constructible = false;
        for (Constructor<?> constructor : type.getConstructors()) {
            constructible |= constructor.getParameterCount() == 0;
        }
        if (!constructible || Modifier.isAbstract(type.getModifiers())) {
            return "it has no public constructor without arguments";
        }
        Set<String> names = new HashSet<>();
        Method[] methods = type.getMethods();
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            if (isJdk(owner)) {
                return "it is a " + owner.getName();
            }
            int position = 0;
            for (Field field : owner.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                Method getter = accessor(methods, field, "get", "is");
                Method setter = accessor(methods, field, "set");
                if (getter == null || setter == null || Modifier.isFinal(field.getModifiers())) {
                    return "its field " + field.getName() + " has no public " + (getter == null ? "getter" : "setter");
                } else if (!names.add(field.getName())) {
                    return "it has two fields named " + field.getName();
                }
                properties.add(position++, new Property(field, getter, setter));
            }
        }
        return properties.isEmpty() ? "it has no fields" : "";
    }

    /** Tools differ on {@code xPos} and {@code isOpen}, so case counts only to choose, and {@code is} may be dropped. */
    private static @Nullable Method accessor(Method[] methods, Field field, String... verbs) {
        String name = field.getName();
        List<String> stems = name.length() > 2 && name.startsWith("is") && Character.isUpperCase(name.charAt(2))
                ? List.of(name, name.substring(2))
                : List.of(name);
        Method found = null;
        for (String stem : stems) {
            for (Method method : methods) {
                for (String verb : verbs) {
                    boolean typed = verb.equals("set")
                            ? method.getParameterCount() == 1 && method.getParameterTypes()[0] == field.getType()
                            : method.getParameterCount() == 0 && method.getReturnType() == field.getType();
                    if (typed
                            && !Modifier.isStatic(method.getModifiers())
                            && method.getName().equalsIgnoreCase(verb.concat(stem))
                            && (found == null || method.getName().endsWith(stem.substring(1)))) {
                        found = method;
                    }
                }
            }
            if (found != null) {
                break;
            }
        }
        return found;
    }
}
