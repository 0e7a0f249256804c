package dev.windrow.internal.logical;

import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.stage.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves from lifted functions that equal keys are alike, where erasure hides it, as in a {@code Pair}. A form lists the
 * classes of a key and its parts, depth first. It is null where nothing is proved.
 */
final class KeyForms {
    private KeyForms() {}

    static @Nullable List<Class<?>> of(Operation operation, List<Node> inputs) {
        if (operation instanceof Operation.Transform transform && !transform.keepsKey()) {
            Expression key = transform.step() instanceof Step.Call step && step.effect() == Step.Effect.SETS_KEY
                    ? step.lifted()
                    : null;
            // The key of distinct is the value itself, whose class only the map before it tells.
            if (key instanceof Expression.Parameter
                    && key.type() == Object.class
                    && inputs.get(0).operation() instanceof Operation.Transform before
                    && before.step() instanceof Step.Call map
                    && (map.kind() == Step.Kind.MAP || map.kind() == Step.Kind.MAP_PAIRS)) {
                key = map.lifted();
            }
            return key == null ? null : Values.formOf(key, Declarations::hasOneForm);
        }
        List<Class<?>> form = inputs.isEmpty() ? null : inputs.get(0).keyForm();
        for (Node input : inputs) {
            // One side's 7 is the other's 7L.
            if (!Objects.equals(form, input.keyForm())) {
                return null;
            }
        }
        return form;
    }
}
