package dev.windrow.internal.logical;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The nodes that some results need, inputs first. Nothing here recurses, so a plan may be as deep as memory allows. */
public final class LogicalPlan {
    private final List<Node> roots;
    private final List<Node> nodes;
    private final Map<Node, Integer> consumers = new HashMap<>();

    public LogicalPlan(List<Node> roots) {
        this.roots = List.copyOf(roots);
        this.nodes = Collections.unmodifiableList(inputsFirst(roots, Set.of()));
        count(roots);
        for (Node node : nodes) {
            count(node.inputs());
        }
    }

    private void count(List<Node> consumed) {
        for (Node node : consumed) {
            consumers.put(node, consumers(node) + 1);
        }
    }

    /** Every node that the roots reach without passing a skipped one, each after its inputs, left before right. */
    public static List<Node> inputsFirst(List<Node> roots, Set<Node> skipped) {
        record Visit(@Nullable Node node, Iterator<Node> inputs) {}
        List<Node> order = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Visit> path = new ArrayDeque<>();
        path.push(new Visit(null, roots.iterator()));
        while (!path.isEmpty()) {
            Visit visit = path.peek();
            if (visit.inputs().hasNext()) {
                Node input = visit.inputs().next();
                if (!skipped.contains(input) && seen.add(input)) {
                    path.push(new Visit(input, input.inputs().iterator()));
                }
            } else {
                path.pop();
                if (visit.node() != null) {
                    order.add(visit.node());
                }
            }
        }
        return order;
    }

    public List<Node> roots() {
        return roots;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Node> consumersFirst() {
        List<Node> reversed = new ArrayList<>(nodes);
        Collections.reverse(reversed);
        return reversed;
    }

    public boolean has(Class<? extends Operation> kind) {
        for (Node node : nodes) {
            if (kind.isInstance(node.operation())) {
                return true;
            }
        }
        return false;
    }

    /** How many nodes and results read this node. */
    public int consumers(Node node) {
        return consumers.getOrDefault(node, 0);
    }

    /** Replaces each node by a function of the original and of the replacements of its inputs. */
    public LogicalPlan rewrite(BiFunction<Node, List<Node>, Node> replacement) {
        // Most passes change nothing, so only changes are noted.
        Map<Node, Node> replaced = new HashMap<>();
        for (Node node : nodes) {
            Node next = replacement.apply(node, lookUp(node.inputs(), replaced));
            if (!next.equals(node)) {
                replaced.put(node, next);
            }
        }
        List<Node> newRoots = lookUp(roots, replaced);
        return newRoots.equals(roots) ? this : new LogicalPlan(newRoots);
    }

    private static List<Node> lookUp(List<Node> originals, Map<Node, Node> replaced) {
        List<Node> found = new ArrayList<>(originals.size());
        for (Node original : originals) {
            found.add(replaced.getOrDefault(original, original));
        }
        return found;
    }
}
