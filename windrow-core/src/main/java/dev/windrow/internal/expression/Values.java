package dev.windrow.internal.expression;

import dev.windrow.internal.base.Beans;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Values are immutable and serializable, and comparing or hashing them runs none of the user's code. */
public final class Values {
    private static final Set<Class<?>> CLASSES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            String.class,
            BigDecimal.class,
            BigInteger.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            Duration.class,
            Period.class,
            Year.class,
            YearMonth.class,
            UUID.class,
            Locale.class,
            MathContext.class);

    private Values() {}

    public static boolean isValue(Class<?> type) {
        return type.isPrimitive()
                || CLASSES.contains(type)
                || Enum.class.isAssignableFrom(type)
                || ZoneId.class.isAssignableFrom(type);
    }

    /** Whether an expression gives values, or new records and Optionals of them, and all these classes pass a test. */
    public static boolean isMadeOfValues(Expression expression, Predicate<Class<?>> allowed) {
        Expression made = Expressions.unchecked(expression);
        if (made instanceof Expression.Conditional choice) {
            return isMadeOfValues(choice.then(), allowed) && isMadeOfValues(choice.otherwise(), allowed);
        } else if (made instanceof Expression.Construct || Expressions.is(made, Operator.OPTIONAL_OF)) {
            for (Expression part : made.operands()) {
                if (!isMadeOfValues(part, allowed)) {
                    return false;
                }
            }
            return !Beans.isBean(made.type()) && allowed.test(made.type());
        }
        return (isValue(made.type()) && allowed.test(made.type()))
                || (made instanceof Expression.Constant constant
                        && (constant.value() == null || constant.value().equals(Optional.empty())));
    }

    /** The classes of a key and its parts, depth first. Null if equal keys may differ, as 2.5 and 2.50 do. */
    public static @Nullable List<Class<?>> formOf(Expression key, Predicate<Class<?>> hasOneForm) {
        List<Class<?>> form = new ArrayList<>();
        return addClasses(key, hasOneForm, form) ? form : null;
    }

    private static boolean addClasses(Expression value, Predicate<Class<?>> hasOneForm, List<Class<?>> form) {
        if (value instanceof Expression.Checked checked) {
            return addClasses(checked.value(), hasOneForm, form);
        }
        form.add(boxed(value.type()));
        if (!(value instanceof Expression.Construct)) {
            return hasOneForm.test(value.type());
        }
        for (Expression part : value.operands()) {
            if (!addClasses(part, hasOneForm, form)) {
                return false;
            }
        }
        return true;
    }

    public static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    public static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }
}
