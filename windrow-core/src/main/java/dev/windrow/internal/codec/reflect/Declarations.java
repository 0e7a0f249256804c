package dev.windrow.internal.codec.reflect;

import dev.windrow.Broadcast;
import dev.windrow.internal.base.PerClass;
import dev.windrow.internal.base.RecordShape;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a function's declaration proves about it. Where it cannot be read, nothing is proved. */
public final class Declarations {
    private static final Set<String> NUMBER_CLASSES = Set.of(
            "java/lang/Long",
            "java/lang/Integer",
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Math",
            "java/lang/Boolean");
    private static final Set<String> COMMUTATIVE = Set.of("sum", "min", "max", "logicalAnd", "logicalOr", "logicalXor");
    private static final Set<Class<?>> ONE_FORM = Set.of(
            String.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            Character.class,
            Boolean.class,
            BigInteger.class,
            UUID.class,
            byte[].class);

    /** What is known of every instance of a class. Each plan asks again, and threads that race find the same. */
    private static final class Proofs {
        @Nullable
        Boolean arithmetic;

        @Nullable
        Boolean oneForm;
    }

    private static final PerClass<Proofs> PROOFS = new PerClass<>() {
        @Override
        protected Proofs computeValue(Class<?> type) {
            return new Proofs();
        }
    };

    private Declarations() {}

    /** Whether it is one of the JDK's commutative operations on numbers, such as {@code Long::sum}. */
    public static boolean isArithmetic(Object function) {
        Proofs known = PROOFS.get(function.getClass());
        Boolean proved = known.arithmetic;
        if (proved == null) {
            proved = callsArithmetic(function);
            known.arithmetic = proved;
        }
        return proved;
    }

    private static boolean callsArithmetic(Object function) {
        SerializedLambda lambda = Lambdas.formOf(function);
        if (lambda == null) {
            return false;
        }
        String method = lambda.getImplMethodName();
        return lambda.getImplClass().startsWith("java/math/")
                ? method.equals("add") || method.equals("multiply")
                : NUMBER_CLASSES.contains(lambda.getImplClass()) && COMMUTATIVE.contains(method);
    }

    /** Whether results that are equal as keys are also alike, as 2.5 and 2.50, or 0.0 and -0.0, are not. */
    public static boolean givesOneForm(Object function) {
        Proofs known = PROOFS.get(function.getClass());
        Boolean proved = known.oneForm;
        if (proved == null) {
            proved = returnsOneForm(function);
            known.oneForm = proved;
        }
        return proved;
    }

    private static boolean returnsOneForm(Object function) {
        SerializedLambda lambda = Lambdas.formOf(function);
        if (lambda == null) {
            return false;
        }
        String signature = lambda.getInstantiatedMethodType();
        MethodType result = MethodType.fromMethodDescriptorString(
                "(" + signature.substring(signature.indexOf(')')),
                function.getClass().getClassLoader());
        return hasOneForm(result.returnType());
    }

    /** Whether it is a lambda that holds nothing in which it could record its calls, apart from a plain set or map. */
    public static boolean capturesOnlyData(Object function) {
        SerializedLambda lambda = Lambdas.formOf(function);
        return lambda != null && Arrays.stream(Lambdas.captures(lambda)).allMatch(Declarations::isData);
    }

    private static boolean isData(@Nullable Object value) {
        if (value instanceof Set || value instanceof Map) {
            return value.getClass().getPackageName().equals("java.util");
        }
        return value == null
                || value instanceof Double
                || value instanceof BigDecimal
                || value instanceof Pattern
                || value instanceof Broadcast
                || (!(value instanceof byte[]) && hasOneForm(value.getClass(), true, new HashSet<>()));
    }

    /** Whether the declaration of a class proves that its equal values are alike. That of {@code Pair} does not. */
    public static boolean hasOneForm(Class<?> type) {
        return hasOneForm(type, false, new HashSet<>());
    }

    /** A type variable is erased, so it counts only where the caller vouches for what it stands for. */
    private static boolean hasOneForm(Class<?> type, boolean trustVariables, Set<List<?>> met) {
        if (!type.isRecord()) {
            return type.isPrimitive()
                    ? type != double.class && type != float.class
                    : ONE_FORM.contains(type)
                            || type.isEnum()
                            || (type.getPackageName().equals("java.time") && Modifier.isFinal(type.getModifiers()));
        }
        if (met.add(List.of(type, trustVariables))) {
            for (RecordShape.Component component : RecordShape.declared(type)) {
                if (!provesOneForm(component.genericType(), trustVariables, met)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean provesOneForm(Type type, boolean trustVariables, Set<List<?>> met) {
        if (type instanceof ParameterizedType generic) {
            for (Type argument : generic.getActualTypeArguments()) {
                if (!provesOneForm(argument, trustVariables, met)) {
                    return false;
                }
            }
            return hasOneForm((Class<?>) generic.getRawType(), true, met);
        }
        return type instanceof Class<?> plain
                ? hasOneForm(plain, false, met)
                : trustVariables && type instanceof TypeVariable;
    }

    /** The classes that a declaration names, as type arguments, bounds and the items of arrays too. */
    public static List<Class<?>> classesIn(Type type) {
        List<Type> parts = new ArrayList<>();
        if (type instanceof ParameterizedType generic) {
            parts.add(generic.getRawType());
            Collections.addAll(parts, generic.getActualTypeArguments());
        } else if (type instanceof java.lang.reflect.GenericArrayType array) {
            parts.add(array.getGenericComponentType());
        } else if (type instanceof java.lang.reflect.WildcardType wildcard) {
            Collections.addAll(parts, wildcard.getUpperBounds());
        } else if (type instanceof Class<?> plain) {
            return plain.isArray() ? classesIn(plain.getComponentType()) : List.of(plain);
        }
        List<Class<?>> classes = new ArrayList<>();
        for (Type part : parts) {
            classes.addAll(classesIn(part));
        }
        return classes;
    }
}
