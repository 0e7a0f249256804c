package dev.windrow.internal.logical;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.stage.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation and its inputs. Nodes have identity, so a deep plan full of diamonds is cheap to hash and compare. */
public final class Node {
    private final Operation operation;
    private final List<Node> inputs;
    private final CallSite site;
    private final boolean keyed;

    /** The function that gave the rows their keys, or the class of the keys of a table. */
    private final @Nullable Serializable keyOrigin;

    /** See {@link KeyForms}. */
    private final @Nullable List<Class<?>> keyForm;

    public Node(Operation operation, List<Node> inputs, CallSite site) {
        this(operation, inputs, site, isKeyed(operation, inputs), keyOrigin(operation, inputs));
    }

    private Node(
            Operation operation, List<Node> inputs, CallSite site, boolean keyed, @Nullable Serializable keyOrigin) {
        this.operation = operation;
        this.inputs = List.copyOf(inputs);
        this.site = site;
        this.keyed = keyed;
        this.keyOrigin = keyOrigin;
        this.keyForm = keyed ? KeyForms.of(operation, inputs) : null;
    }

    private static @Nullable Serializable keyOrigin(Operation operation, List<Node> inputs) {
        if (operation instanceof Operation.Transform transform && !transform.keepsKey()) {
            return transform.step() instanceof Step.Call step && step.effect() == Step.Effect.SETS_KEY
                    ? step.function()
                    : null;
        }
        if (operation instanceof Operation.Read read && read.source() instanceof BucketedSource table) {
            return table.keyClass();
        }
        return inputs.isEmpty() ? null : inputs.get(0).keyOrigin;
    }

    private static boolean isKeyed(Operation operation, List<Node> inputs) {
        if (operation instanceof Operation.Transform transform && !transform.keepsKey()) {
            return transform.step().effect() == Step.Effect.SETS_KEY;
        }
        if (operation instanceof Operation.Read read) {
            return read.source() instanceof BucketedSource;
        }
        return !inputs.isEmpty() && inputs.get(0).keyed;
    }

    public Node then(Operation next, CallSite nextSite) {
        return new Node(next, List.of(this), nextSite);
    }

    public Node then(Step step, CallSite nextSite) {
        return then(new Operation.Transform(step), nextSite);
    }

    public Node then(Step.Kind kind, Serializable function, CallSite nextSite) {
        return then(new Step.Call(kind, function), nextSite);
    }

    public Node withInputs(List<Node> others) {
        return others.equals(inputs) ? this : new Node(operation, others, site);
    }

    public Node named(String name) {
        return new Node(operation, inputs, site.named(name));
    }

    /** A node without inputs that gives the same rows, which are already at hand. */
    public Node asLeaf(Operation.Cached rows) {
        return new Node(rows, List.of(), site, keyed, keyOrigin);
    }

    public Operation operation() {
        return operation;
    }

    public List<Node> inputs() {
        return inputs;
    }

    public Node input() {
        return inputs.get(0);
    }

    public CallSite site() {
        return site;
    }

    /** Whether one call of the API made both this node and its input. */
    @SuppressWarnings("ReferenceEquality")
    public boolean continuesCall() {
        return site == input().site;
    }

    /** Whether its rows have keys. */
    public boolean keyed() {
        return keyed;
    }

    /** Whether equal keys may differ in form, as 2.5 and 2.50 do, so that it shows which of them a step keeps. */
    public boolean keysVary() {
        if (keyOrigin instanceof Class<?> stored) {
            return !Declarations.hasOneForm(stored);
        }
        return keyOrigin != null && keyForm == null && !Declarations.givesOneForm(keyOrigin);
    }

    /** Whether lifted functions prove that equal keys are alike. Asking costs nothing. */
    public boolean hasKnownKeyForm() {
        return keyForm != null;
    }

    @Nullable
    List<Class<?>> keyForm() {
        return keyForm;
    }
}
