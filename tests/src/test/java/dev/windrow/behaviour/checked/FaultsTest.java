package dev.windrow.behaviour.checked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Broadcast;
import dev.windrow.Context;
import dev.windrow.Fn2;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.EmbeddedOnly;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@EmbeddedOnly
class FaultsTest extends CheckedTest {
    private static final String UNSTABLE = "not deterministic";
    private static final String CHANGED = "changed an object that it captured";

    private Pipe<Long> numbers;
    private Grouped<Long, Long> groups;

    @BeforeEach
    void makeInputs() {
        numbers = ctx.range(1, 30, 1, 3).map(n -> n + 1);
        groups = numbers.groupBy(n -> n % 3);
    }

    @Test
    void aCaptureThatCannotTravelEvenWithNoRows() {
        Thread thread = Thread.currentThread();
        Pipe<String> names = ctx.empty().map(row -> thread.getName());
        assertBlamed(names::count, "map", "Thread", "cannot be sent");
        Keyed<Long, Long> sums = groups.reduce((a, b) -> a + b + thread.getPriority());
        assertBlamed(sums::collect, "reduce", "cannot be sent");
    }

    @Test
    void aCapturedPipeIsToBeJoined() {
        Pipe<Long> other = numbers;
        Pipe<Long> nested = numbers.map(n -> other.count());
        assertBlamed(nested::count, "map", "captures a dev.windrow.Pipe, which cannot be sent", "Join");
    }

    @Test
    void aChangedCaptureIsBlamedOnTheStepThatChangesIt() {
        List<Long> seen = new ArrayList<>();
        Pipe<Long> reading = numbers.filter(n -> !seen.contains(-n));
        Pipe<Long> adding = reading.filter(n -> seen.add(n));
        assertBlamed(adding.map(n -> n + seen.size())::count, "filter", CHANGED, "Counter");
        assertThat(seen).isEmpty();
    }

    @Test
    void aChangedCaptureInEveryKindOfFunction() {
        long[] calls = {0};
        Keyed<Long, Long> reduced = groups.reduce((a, b) -> a + b + calls[0]++ * 0);
        assertBlamed(reduced::collect, "reduce", CHANGED);
        Keyed<Long, Long> folded = groups.reduceGroup((key, values) -> calls[0]++);
        assertBlamed(folded::collect, "reduceGroup", CHANGED);
        Keyed<Long, Long> joined = groups.join(groups, (a, b) -> calls[0]++);
        assertBlamed(joined::collect, "join", CHANGED);
        Pipe<Long> parts = numbers.mapPartitions(rows -> List.of(calls[0]++).iterator());
        assertBlamed(parts::collect, "mapPartitions", CHANGED);
        Broadcast<List<Long>> shared = ctx.broadcast(new ArrayList<>());
        Pipe<Long> adding = numbers.filter(n -> shared.value().add(n));
        assertBlamed(adding::count, "filter", CHANGED);
    }

    @Test
    void theFirstFunctionThatIsNotDeterministicIsBlamed() {
        Pipe<Long> random = numbers.filter(n -> Math.random() < 0.5);
        assertBlamed(random.map(n -> n * 2)::count, "filter", UNSTABLE);
        Pipe<Long> endless = ctx.range(1L << 40).map(n -> n + 1).filter(n -> Math.random() < 0.5);
        assertBlamed(() -> endless.take(40), "filter", UNSTABLE);
    }

    @Test
    void everyKindOfFunctionMustBeDeterministic() {
        Keyed<UUID, Long> keys = numbers.groupBy(n -> UUID.randomUUID());
        assertBlamed(keys.count()::collect, "groupBy", UNSTABLE);
        Pipe<Long> timed = numbers.parallelDo(() -> (n, out) -> out.emit(System.nanoTime()));
        assertBlamed(timed::count, "parallelDo", UNSTABLE);
        Pipe<Long> shuffled = numbers.sortBy(n -> Math.random());
        assertBlamed(shuffled::collect, "sortBy", UNSTABLE);
        Keyed<Long, Double> sums = groups.aggregate(Aggregators.sumDouble(n -> Math.random()));
        assertBlamed(sums::collect, "aggregate", UNSTABLE);
        Keyed<Long, Double> folded = groups.reduceGroup((key, values) -> Math.random());
        assertBlamed(folded::collect, "reduceGroup", UNSTABLE);
        Keyed<Long, Long> placed = groups.partitionBy(50, key -> new Random().nextInt(50));
        assertBlamed(placed::collect, "partitionBy", UNSTABLE);
    }

    @Test
    void aCombinerThatIsNotAssociative() {
        Keyed<Long, Double> halves = groups.mapValues(n -> n * 1.0).reduce((a, b) -> (a + b) / 2);
        assertBlamed(halves::collect, "reduce", "not associative", "f(f(a, b), c)");
        Pipe<Long> oneInEachTask = ctx.range(1, 4, 1, 3);
        Runnable subtract = () -> oneInEachTask.reduce((a, b) -> a - b);
        assertBlamed(subtract, "reduce", "a = 1, b = 2 and c = 3, f(f(a, b), c) is -4 but f(a, f(b, c)) is 2");
    }

    @Test
    void aCombinerThatIsNotCommutative() {
        Keyed<Long, String> joined = groups.mapValues(String::valueOf).reduce(String::concat);
        assertBlamed(joined::collect, "reduce", "not commutative", "sort the values first");
    }

    @Test
    void keepingTheFirstOrTheLastValueIsNoTie() {
        Keyed<Long, Long> first = groups.reduce((a, b) -> a);
        assertBlamed(first::collect, "reduce", "not commutative");
        Keyed<Long, Long> last = groups.reduce((a, b) -> b);
        assertBlamed(last::collect, "reduce", "not commutative");
    }

    @Test
    void resultsAreShownAsFarAsTheyDiffer() {
        record Note(String text, long number) {}
        Keyed<Integer, Note> notes = ctx.range(2).groupBy(n -> 0, n -> new Note("hay ".repeat(30), 5 * n));
        Keyed<Integer, Note> subtracted = notes.reduce((a, b) -> new Note(a.text(), a.number() - b.number()));
        assertBlamed(subtracted::collect, "reduce", "number=-5]");
    }

    @Test
    void aGroupThatIsReadTwice() {
        Fn2<Long, Iterator<Long>, Long> readTwice = (key, values) -> {
            values.forEachRemaining(value -> {});
            values.forEachRemaining(value -> {});
            return key;
        };
        Keyed<Long, Long> keys = groups.reduceGroup(readTwice);
        assertBlamed(keys::collect, "reduceGroup", "read once");
    }

    @Test
    void aMergeThatDisagreesWithAddInsideAZip() {
        Aggregator<Long, Long> count = Aggregator.of(() -> 0L, (sum, n) -> sum + 1, Math::max, sum -> sum);
        Aggregator<Long, Long> both = Aggregators.zip(Aggregators.count(), count, Long::sum);
        Keyed<Long, Long> counts = groups.aggregate(both);
        assertBlamed(counts::collect, "aggregate", "not associative", "merge");
    }

    @Test
    void thePropertyTurnsItOn() {
        System.setProperty("windrow.checked", "true");
        try (Context context = Context.create()) {
            Pipe<Double> random = context.range(5).map(n -> Math.random());
            assertBlamed(random::count, "map", UNSTABLE);
            System.setProperty("windrow.checked", "yes");
            assertThatIllegalArgumentException().isThrownBy(Context::create).withMessageContaining("true or false");
        } finally {
            System.clearProperty("windrow.checked");
        }
    }
}
