package dev.windrow.internal.physical;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.stage.RowShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A physical plan in words: all of it for {@code explain()}, or a stage at a time, as it was settled, for the report. */
public final class PlanPrinter {
    private final Map<PhysicalNode, PhysicalNode> settled = new HashMap<>();
    private final Map<PhysicalNode, String> lastLines = new HashMap<>();
    private final Map<PhysicalNode, List<Integer>> numbers = new HashMap<>();
    private final Map<CallSite, List<String>> remarks;

    public PlanPrinter(PhysicalPlan plan) {
        this.remarks = plan.remarks();
    }

    /** The stages of each choice's usual alternative, with a remark on the others. */
    public static String explain(PhysicalPlan plan) {
        boolean[] needed = new boolean[plan.nodes().size()];
        plan.results().forEach(result -> needed[result.id()] = true);
        for (int id = needed.length - 1; id >= 0; id--) {
            PhysicalNode node = plan.nodes().get(id);
            if (needed[id]) {
                PhysicalNode usual = node.operator() instanceof Choice choice ? choice.usual(node) : node;
                (usual.id() == id ? usual.inputs() : List.of(usual)).forEach(input -> needed[input.id()] = true);
            }
        }
        PlanPrinter printer = new PlanPrinter(plan);
        StringBuilder text = new StringBuilder();
        for (PhysicalNode node : plan.nodes()) {
            if (needed[node.id()] && node.operator() instanceof PhysicalOperator.EndStage) {
                int number = printer.numbers.size() + 1;
                printer.number(node, number);
                text.append("Stage ").append(number).append('\n');
                printer.steps(node)
                        .forEach(line -> text.append("  ").append(line).append('\n'));
                text.append("  -> ").append(node.note()).append('\n');
            }
        }
        return text.toString();
    }

    public void settle(PhysicalNode choice, PhysicalNode alternative) {
        settled.put(choice, alternative);
    }

    /** Adds a last line to a stage. */
    public void append(PhysicalNode stage, String line) {
        lastLines.put(stage, line);
    }

    /** Gives a stage the number by which its readers name it. One that runs in waves gets several. */
    public void number(PhysicalNode stage, int number) {
        List<Integer> all = new ArrayList<>(numbers.getOrDefault(stage, List.of()));
        all.add(number);
        numbers.put(stage, all);
    }

    /** The lines of a stage, without its end. */
    public List<String> steps(PhysicalNode stage) {
        List<String> lines = new ArrayList<>();
        print(stage.input(), "", lines);
        if (lastLines.containsKey(stage)) {
            lines.add(lastLines.get(stage));
        }
        if (stage.operator() instanceof PhysicalOperator.EndStage last
                && last.end() instanceof StageEnd.Result
                && remarks.containsKey(stage.site())) {
            printSite(stage.site(), "", "", lines);
        }
        return lines;
    }

    /** It recurses only at joins and unions, of which the planner lets no stage have many. */
    private void print(PhysicalNode last, String indent, List<String> lines) {
        Deque<PhysicalNode> chain = new ArrayDeque<>();
        for (PhysicalNode node = last; node != null; node = previous(node)) {
            chain.push(node);
        }
        for (PhysicalNode node : chain) {
            printOwn(node, indent, lines);
        }
    }

    /** The node whose lines come just before this one's, at the same depth. */
    private @Nullable PhysicalNode previous(PhysicalNode node) {
        PhysicalOperator operator = node.operator();
        if (operator instanceof PhysicalOperator.EndStage || node.inputs().isEmpty()) {
            return null;
        }
        if (operator instanceof Choice choice) {
            return settled.containsKey(node) ? settled.get(node) : choice.usual(node);
        }
        return operator instanceof PhysicalOperator.PartJoin || operator instanceof PhysicalOperator.Union
                ? null
                : node.input();
    }

    private void printOwn(PhysicalNode node, String indent, List<String> lines) {
        PhysicalOperator operator = node.operator();
        String note = node.note();
        if (operator instanceof PhysicalOperator.EndStage) {
            for (int number : numbers.getOrDefault(node, List.of())) {
                lines.add(indent + "from stage " + number);
            }
            return;
        }
        if (operator instanceof Choice choice) {
            for (String other : settled.containsKey(node) ? List.<String>of() : choice.others()) {
                lines.add(indent + "  (" + other + ")");
            }
            return;
        }
        if (operator instanceof PhysicalOperator.Group group) {
            printSorting(group.shape(), indent, lines);
        } else if (operator instanceof PhysicalOperator.Union) {
            for (int i = 0; i < node.inputs().size(); i++) {
                lines.add(indent + "input " + (i + 1) + ":");
                print(node.inputs().get(i), indent + "  ", lines);
            }
        } else if (operator instanceof PhysicalOperator.PartJoin join) {
            for (int side = 0; side < 2; side++) {
                lines.add(indent + (side == 0 ? "left:" : "right:"));
                print(node.inputs().get(side), indent + "  ", lines);
                printSorting(side == 0 ? join.left() : join.right(), indent + "  ", lines);
            }
            note = describe(join.method()) + (join.spread() ? ", with hot keys spread over tasks" : "");
        } else if (operator instanceof PhysicalOperator.CopyJoin join) {
            List<String> copied = new ArrayList<>();
            print(node.inputs().get(1), "", copied);
            note = "looks rows up in a copy of the " + (join.copiedIsLeft() ? "left" : "right") + " side, "
                    + copied.get(0);
        }
        if (note != null) {
            printSite(node.site(), note, indent, lines);
        }
        if (operator instanceof PhysicalOperator.ReadSource scan) {
            printRemarks(scan.read().remarks(), indent, lines);
        }
    }

    private void printSite(CallSite site, String note, String indent, List<String> lines) {
        lines.add(indent + site + (note.isEmpty() ? "" : ": " + note));
        printRemarks(remarks.getOrDefault(site, List.of()), indent, lines);
    }

    private static void printRemarks(List<String> remarks, String indent, List<String> lines) {
        for (String remark : remarks) {
            lines.add(indent + "  (" + remark + ")");
        }
    }

    private void printSorting(RowShape shape, String indent, List<String> lines) {
        RowShape.Sorting sorting = shape.sorting();
        if (sorting != null) {
            printSite(sorting.site(), "", indent, lines);
        }
    }

    private static String describe(PhysicalOperator.JoinMethod method) {
        return switch (method) {
            case MERGE -> "merges the sides";
            case MERGE_BUCKETS -> "merges the sorted buckets as they are read";
            case HASH_LEFT -> "hashes each part of the left side";
            case HASH_RIGHT -> "hashes each part of the right side";
            case TRY_HASH_LEFT -> "hashes each bucket of the left side, or merges it if it does not fit";
            case TRY_HASH_RIGHT -> "hashes each bucket of the right side, or merges it if it does not fit";
        };
    }
}
