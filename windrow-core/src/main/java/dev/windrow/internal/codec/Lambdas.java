package dev.windrow.internal.codec;

import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the serialized form of a lambda says about it. */
final class Lambdas {
    static final String REMEDY = "A lambda can be encoded only if its type is Serializable. Declare it as one of"
            + " Windrow's own, such as Fn, or cast it: (Comparator<T> & Serializable) (a, b) -> ... That also goes for"
            + " the functions given to Comparator.comparing.";

    private Lambdas() {}

    static SerializedLambda serializedForm(Object lambda) {
        return (SerializedLambda) ObjectPath.writtenBy(lambda).get(0);
    }

    static @Nullable Object[] captures(SerializedLambda lambda) {
        @Nullable Object[] captures = new Object[lambda.getCapturedArgCount()];
        Arrays.setAll(captures, lambda::getCapturedArg);
        return captures;
    }

    static boolean isMethodReference(SerializedLambda lambda) {
        return !lambda.getImplMethodName().startsWith("lambda$");
    }

    static boolean capturesThis(SerializedLambda lambda, Object captured) {
        return !isMethodReference(lambda)
                && lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic
                && lambda.getCapturedArg(0) == captured;
    }

    /** The compiler names a lambda's body {@code lambda$method$hash$number}. */
    static String describe(SerializedLambda lambda) {
        String owner = lambda.getCapturingClass().replace('/', '.');
        String name = lambda.getImplMethodName();
        if (isMethodReference(lambda)) {
            return "The reference to " + name + " in " + owner;
        }
        return "A lambda in " + owner + "." + name.replaceFirst("^lambda\\$([^$]*).*", "$1");
    }
}
