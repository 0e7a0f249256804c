package dev.windrow.internal.lift;

import dev.windrow.internal.base.PerClass;
import dev.windrow.internal.codec.reflect.Fields;
import dev.windrow.internal.expression.Values;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The expression that a lambda was last read as, for the next action that has it. An expression reads nothing that can
 * change, so it holds for every instance that has captured equal values.
 */
final class LastLifted {
    private static final PerClass<LastLifted> OF_LAMBDAS = new PerClass<>() {
        @Override
        protected LastLifted computeValue(Class<?> type) {
            return new LastLifted(type);
        }
    };

    private final List<Field> captures;
    private @Nullable List<@Nullable Object> premises;
    private @Nullable Lifted lifted;

    private LastLifted(Class<?> type) {
        captures = Fields.all(type);
    }

    static @Nullable Lifted recall(Object function) {
        return function.getClass().isHidden()
                ? OF_LAMBDAS.get(function.getClass()).get(function)
                : null;
    }

    static void remember(Object function, Lifted lifted) {
        if (function.getClass().isHidden()) {
            OF_LAMBDAS.get(function.getClass()).set(function, lifted);
        }
    }

    private synchronized @Nullable Lifted get(Object function) {
        return premises != null && premises.equals(premisesOf(function)) ? lifted : null;
    }

    private synchronized void set(Object function, Lifted read) {
        premises = premisesOf(function);
        lifted = read;
    }

    /** All that the reading went by, apart from code. Null if some of it is no value, or would keep a loader alive. */
    private @Nullable List<@Nullable Object> premisesOf(Object function) {
        List<@Nullable Object> all = new ArrayList<>();
        all.add(Provenance.doubtAboutProcess());
        // The case of a constant text is worked out at once.
        all.add(Locale.getDefault());
        for (Field capture : captures) {
            if (!capture.trySetAccessible()) {
                return null;
            }
            Object value = Fields.get(capture, function);
            if (value != null && !mayKeep(value.getClass(), function.getClass())) {
                return null;
            }
            all.add(value);
        }
        return all;
    }

    private static boolean mayKeep(Class<?> value, Class<?> lambda) {
        return Values.isValue(value) && (Linker.isJdk(value) || value.getClassLoader() == lambda.getClassLoader());
    }
}
