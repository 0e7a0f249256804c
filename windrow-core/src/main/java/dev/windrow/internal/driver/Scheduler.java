package dev.windrow.internal.driver;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.physical.PhysicalPlan;
import dev.windrow.internal.physical.PlanPrinter;
import dev.windrow.internal.stage.Exchange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The loop over one physical plan. It takes the nodes whose inputs are done, in the plan's order: it settles a choice,
 * runs a stage, or adds any other node to the stage in the making. Blocks are freed when no node can need them any more.
 */
final class Scheduler {
    private final Job job;
    private final PhysicalPlan plan;
    private final State[] states;
    private final BitSet ready = new BitSet();
    private final Map<Exchange, Integer> holders = new HashMap<>();
    private final PlanPrinter printer;
    private final StageAssembler assembler;
    private final StageRunner runner;

    /** How far one node has come. */
    private static final class State {
        /** The nodes that are not done and may need this one, and the action if this is a result. */
        int users;

        boolean wanted;
        boolean done;

        /** How many nodes it waits for. */
        int missing;

        final List<PhysicalNode> waiters = new ArrayList<>();

        /** Set from when it is done until it has no users. */
        @Nullable
        StageInput rows;

        /** What a stage reads in place of its input's rows. */
        @Nullable
        StageInput fed;
    }

    Scheduler(Job job, PhysicalPlan plan) {
        this.job = job;
        this.plan = plan;
        this.printer = new PlanPrinter(plan);
        this.assembler = new StageAssembler(job, this);
        this.runner = new StageRunner(job, printer);
        this.states = new State[plan.nodes().size()];
        for (int id = 0; id < states.length; id++) {
            states[id] = new State();
        }
        for (PhysicalNode result : plan.results()) {
            state(result).users++;
        }
        for (int id = states.length - 1; id >= 0; id--) {
            if (states[id].users > 0) {
                for (PhysicalNode input : plan.nodes().get(id).possibleInputs()) {
                    state(input).users++;
                }
            }
        }
    }

    StageRunner runner() {
        return runner;
    }

    PhysicalNode result(int index) {
        return plan.results().get(index);
    }

    /** Runs whatever a node needs, and the node itself if it is a stage. */
    StageInput compute(PhysicalNode goal) {
        want(goal);
        List<PhysicalNode> stages = new ArrayList<>();
        while (!state(goal).done) {
            int id = stages.size() < job.session().concurrentStages() ? ready.nextSetBit(0) : -1;
            if (id < 0) {
                runStages(stages);
                stages.clear();
                continue;
            }
            ready.clear(id);
            PhysicalNode node = plan.nodes().get(id);
            if (node.operator() instanceof PhysicalOperator.EndStage) {
                stages.add(node);
            } else {
                try {
                    advance(node);
                } catch (RuntimeException e) {
                    throw Failure.of(e).at(node.site());
                }
            }
        }
        return rows(goal);
    }

    private void runStages(List<PhysicalNode> stages) {
        if (stages.isEmpty()) {
            throw new IllegalStateException("No node of the plan is ready");
        }
        List<StageInput> inputs = new ArrayList<>();
        for (PhysicalNode stage : stages) {
            inputs.add(Objects.requireNonNullElse(state(stage).fed, rows(stage.input())));
            state(stage).fed = null;
        }
        List<StageInput> outputs = runner.run(stages, inputs);
        for (int i = 0; i < stages.size(); i++) {
            finish(stages.get(i), outputs.get(i));
        }
    }

    private void advance(PhysicalNode node) {
        if (!(node.operator() instanceof Choice choice)) {
            finish(node, assemble(node));
            return;
        }
        PhysicalNode chosen = new Choices(this).settle(choice, node);
        // An alternative is a node of the plan, or else a new one in the choice's place.
        boolean planned = chosen != null && chosen.id() != node.id();
        if (chosen != null && !waits(node, planned ? List.of(chosen) : chosen.inputs())) {
            printer.settle(node, chosen);
            finish(node, planned ? rows(chosen) : assemble(chosen));
        }
    }

    private StageInput assemble(PhysicalNode node) {
        StageInput rows = node.operator().accept(assembler, node);
        return node.operator() instanceof PhysicalOperator.CopyJoin join
                        && join.joiner().lifted() != null
                ? joinFilters().throughCopy(join, node, rows)
                : rows;
    }

    JoinFilters joinFilters() {
        return new JoinFilters(job, this);
    }

    boolean isWanted(PhysicalNode node) {
        return state(node).wanted;
    }

    /** Has a stage that is not yet wanted read only some of its input's rows, for the reason that the report gives. */
    void feed(PhysicalNode stage, StageInput rows, String line) {
        state(stage).fed = rows;
        printer.append(stage, line);
    }

    /** The rows of a node that is done. */
    StageInput rows(PhysicalNode node) {
        return Objects.requireNonNull(state(node).rows);
    }

    /** Whether any of these nodes is not done. They are then computed, and the waiter is taken up again. */
    boolean waits(PhysicalNode waiter, List<PhysicalNode> needed) {
        for (PhysicalNode node : needed) {
            want(node);
        }
        return await(waiter, needed);
    }

    private void want(PhysicalNode goal) {
        Deque<PhysicalNode> open = new ArrayDeque<>();
        open.push(goal);
        while (!open.isEmpty()) {
            PhysicalNode node = open.pop();
            if (!state(node).wanted) {
                state(node).wanted = true;
                ready.set(node.id(), !await(node, node.inputs()));
                for (PhysicalNode input : node.inputs()) {
                    open.push(input);
                }
            }
        }
    }

    private boolean await(PhysicalNode waiter, List<PhysicalNode> needed) {
        for (PhysicalNode node : needed) {
            if (!state(node).done) {
                state(node).waiters.add(waiter);
                state(waiter).missing++;
            }
        }
        return state(waiter).missing > 0;
    }

    private void finish(PhysicalNode node, StageInput rows) {
        State state = state(node);
        state.done = true;
        state.rows = rows;
        hold(rows, 1);
        for (PhysicalNode waiter : state.waiters) {
            ready.set(waiter.id(), --state(waiter).missing == 0);
        }
        Deque<PhysicalNode> leaving = new ArrayDeque<>();
        leaving.push(node);
        while (!leaving.isEmpty()) {
            for (PhysicalNode input : leaving.pop().possibleInputs()) {
                State used = state(input);
                if (--used.users > 0) {
                    continue;
                }
                if (used.done) {
                    hold(rows(input), -1);
                    used.rows = null;
                } else {
                    // An alternative that lost no longer needs its own inputs.
                    leaving.push(input);
                }
            }
        }
    }

    private void hold(StageInput rows, int change) {
        for (Exchange exchange : rows.footprint().exchanges()) {
            int count = holders.getOrDefault(exchange, 0) + change;
            if (count > 0) {
                holders.put(exchange, count);
            } else {
                holders.remove(exchange);
                job.release(exchange);
            }
        }
    }

    private State state(PhysicalNode node) {
        return states[node.id()];
    }
}
