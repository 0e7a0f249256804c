package dev.windrow.internal.codec.container;

import dev.windrow.internal.base.Casts;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * How the JDK's collections are rebuilt. A public class comes back as itself. A view comes back as a collection of
 * its own that has the same interfaces, order and comparator, and is unmodifiable or synchronized if the view was.
 */
final class CollectionRecipes {
    private CollectionRecipes() {}

    /** Null for a class with state that cannot be read, such as a capacity. */
    static @Nullable ContainerRecipe find(Class<?> type) {
        boolean set = Set.class.isAssignableFrom(type);
        String name = type.getName();
        if (name.startsWith("java.util.ImmutableCollections$") && !type.isAnonymousClass()) {
            return new ContainerRecipe(
                    type, true, (setting, elements) -> set ? immutableSet(elements) : immutableList(type, elements));
        }
        ContainerRecipe.Builder fixed = fixed(name);
        if (fixed != null) {
            return new ContainerRecipe(type, true, fixed);
        }
        if (type == HashSet.class) {
            return new ContainerRecipe(type, false, (setting, elements) -> hashSet(elements));
        }
        if (name.equals("java.util.Arrays$ArrayList")) {
            return new ContainerRecipe(type, false, (setting, elements) -> Arrays.asList(elements));
        }
        ContainerRecipe.Builder builder = Modifier.isPublic(type.getModifiers()) ? modifiable(type) : view(type);
        return builder == null ? null : new ContainerRecipe(type, false, builder);
    }

    private static ContainerRecipe.@Nullable Builder fixed(String name) {
        return switch (name) {
            case "java.util.Collections$EmptyList" -> (setting, elements) -> Collections.emptyList();
            case "java.util.Collections$EmptySet" -> (setting, elements) -> Collections.emptySet();
            case "java.util.Collections$SingletonList" -> (setting, elements) -> Collections.singletonList(elements[0]);
            case "java.util.Collections$SingletonSet" -> (setting, elements) -> Collections.singleton(elements[0]);
            case "java.util.Collections$CopiesList" -> (setting, elements) -> nullTolerantList(elements);
            default -> null;
        };
    }

    @SuppressWarnings("JdkObsolete")
    private static ContainerRecipe.@Nullable Builder modifiable(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "ArrayList" -> (setting, elements) -> new ArrayList<>(Arrays.asList(elements));
            case "LinkedList" -> (setting, elements) -> fill(new LinkedList<>(), elements);
            case "Vector" -> (setting, elements) -> fill(new Vector<>(), elements);
            case "Stack" -> (setting, elements) -> fill(new Stack<>(), elements);
            case "CopyOnWriteArrayList" -> (setting, elements) -> new CopyOnWriteArrayList<>(elements);
            case "ArrayDeque" -> (setting, elements) -> fill(new ArrayDeque<>(), elements);
            case "ConcurrentLinkedQueue" -> (setting, elements) -> fill(new ConcurrentLinkedQueue<>(), elements);
            case "ConcurrentLinkedDeque" -> (setting, elements) -> fill(new ConcurrentLinkedDeque<>(), elements);
            case "PriorityQueue" -> (setting, elements) -> fill(new PriorityQueue<>(comparator(setting)), elements);
            case "LinkedHashSet" -> (setting, elements) -> fill(new LinkedHashSet<>(), elements);
            case "TreeSet" -> (setting, elements) -> fill(new TreeSet<>(comparator(setting)), elements);
            case "ConcurrentSkipListSet" ->
                (setting, elements) -> fill(new ConcurrentSkipListSet<>(comparator(setting)), elements);
            case "KeySetView" -> (setting, elements) -> fill(ConcurrentHashMap.newKeySet(), elements);
            case "EnumSet" -> (setting, elements) -> fill(EnumContainers.newSet(setting), elements);
            default -> null;
        };
    }

    private static ContainerRecipe.@Nullable Builder view(Class<?> type) {
        String name = type.getName();
        if (name.contains("$Checked")
                || name.contains("Sequenced")
                || name.endsWith("$SetFromMap")
                || name.endsWith("$AsLIFOQueue")) {
            return null;
        }
        ContainerRecipe.Builder plain = Objects.requireNonNull(modifiable(plainClass(type)));
        if (name.contains("$Unmodifiable") || name.contains("Immutable")) {
            return (setting, elements) -> unmodifiable(type, (Collection<?>) plain.build(setting, elements));
        }
        if (name.contains("$Synchronized")) {
            return (setting, elements) -> synchronize((Collection<?>) plain.build(setting, elements));
        }
        return plain;
    }

    private static Class<?> plainClass(Class<?> view) {
        if (EnumSet.class.isAssignableFrom(view)) {
            return EnumSet.class;
        } else if (Set.class.isAssignableFrom(view)) {
            return SortedSet.class.isAssignableFrom(view) ? TreeSet.class : LinkedHashSet.class;
        }
        return Queue.class.isAssignableFrom(view) ? LinkedList.class : ArrayList.class;
    }

    private static Collection<?> unmodifiable(Class<?> view, Collection<?> plain) {
        if (plain instanceof NavigableSet<?> sorted) {
            return Collections.unmodifiableNavigableSet(sorted);
        } else if (plain instanceof Set<?> set) {
            return Collections.unmodifiableSet(set);
        }
        return view.getSimpleName().equals("UnmodifiableCollection")
                ? Collections.unmodifiableCollection(plain)
                : Collections.unmodifiableList((List<?>) plain);
    }

    private static Collection<?> synchronize(Collection<?> plain) {
        if (plain instanceof NavigableSet<?> sorted) {
            return Collections.synchronizedNavigableSet(sorted);
        }
        return plain instanceof Set<?> set
                ? Collections.synchronizedSet(set)
                : Collections.synchronizedList((List<?>) plain);
    }

    /** The class of longer lists also serves {@code Stream.toList}, whose lists may hold and be asked for null. */
    private static List<?> immutableList(Class<?> type, @Nullable Object[] elements) {
        return type.getName().endsWith("List12") ? List.of(elements) : nullTolerantList(elements);
    }

    private static List<?> nullTolerantList(@Nullable Object[] elements) {
        return Arrays.stream(elements).toList();
    }

    private static Set<?> immutableSet(@Nullable Object[] elements) {
        Set<?> linked = fill(new LinkedHashSet<>(), elements);
        Set<?> set = Set.of(linked.toArray());
        if (!HashOrder.isKept(set, elements, 1)) {
            set = Set.of(HashOrder.reversed(linked));
        }
        return HashOrder.isKept(set, elements, 1) ? set : Collections.unmodifiableSet(linked);
    }

    private static Set<?> hashSet(@Nullable Object[] elements) {
        Set<?> set = fill(new HashSet<>(HashOrder.capacity(elements, 1)), elements);
        return HashOrder.isKept(set, elements, 1) ? set : fill(new LinkedHashSet<>(), elements);
    }

    static Comparator<@Nullable Object> comparator(@Nullable Object setting) {
        return Casts.as(setting);
    }

    private static <C extends Collection<@Nullable Object>> C fill(C collection, @Nullable Object[] elements) {
        Collections.addAll(collection, elements);
        return collection;
    }
}
