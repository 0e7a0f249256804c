package dev.windrow.benchmarks.peers;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.groupingByConcurrent;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toConcurrentMap;

import dev.windrow.benchmarks.data.Dataset;
import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.data.User;
import dev.windrow.benchmarks.data.Visit;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Digests;
import dev.windrow.benchmarks.job.TenRows;
import dev.windrow.benchmarks.job.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Parallel streams, with everything on the heap. Few keys are collected for each thread and merged; many keys go into
 * one concurrent map.
 */
public final class StreamsContender implements Contender {
    private final Trial trial;
    private final List<Stream<String>> openFiles = new ArrayList<>();

    public StreamsContender(Trial trial) {
        this.trial = trial;
    }

    @Override
    public Answer run() throws IOException {
        return switch (trial.job()) {
            case WORD_COUNT ->
                fetched(lines(Dataset.WORDS)
                        .flatMap(line -> Arrays.stream(line.split(" ")))
                        .collect(groupingBy(word -> word, counting())));
            case FEW_KEYS, TINY -> fetched(events().collect(groupingBy(Event::product, summingLong(Event::amount))));
            case MANY_KEYS -> sumByBuyer(events());
            case JOIN -> sumByCountry();
            case SORT -> sort();
            case SESSIONS -> sessionStarts();
            case RECORD_KEYS -> recordKeys();
            case LONG_STRINGS ->
                folded(
                        rows(Dataset.VISITS)
                                .map(Visit::parse)
                                .collect(toConcurrentMap(Visit::url, Visit::millis, Long::sum)),
                        String::length);
            case SKEWED_KEYS -> sumByBuyer(rows(Dataset.SKEWED_EVENTS).map(Event::parse));
            case WARM -> tenRows();
            default -> throw new IllegalArgumentException("Streams cannot run " + trial.job());
        };
    }

    private static Answer sumByBuyer(Stream<Event> events) {
        return folded(events.collect(toConcurrentMap(Event::buyer, Event::amount, Long::sum)), buyer -> buyer);
    }

    private Answer sumByCountry() throws IOException {
        Map<Long, String> countries =
                rows(Dataset.USERS).map(User::parse).collect(toConcurrentMap(User::id, User::country));
        return fetched(events().collect(groupingBy(event -> countries.get(event.buyer()), summingLong(Event::amount))));
    }

    private Answer sort() throws IOException {
        List<String> sorted = events().sorted(Comparator.comparingLong(Event::time))
                .map(Event::toLine)
                .toList();
        Files.write(trial.output().resolve("sorted.csv"), sorted);
        return Answer.ofFiles(trial.output());
    }

    private Answer sessionStarts() throws IOException {
        return Answer.ofFold(events().collect(groupingByConcurrent(Event::buyer)).entrySet().parallelStream()
                .mapToLong(buyer -> {
                    buyer.getValue().sort(Comparator.comparingLong(Event::time));
                    SessionFold fold = new SessionFold();
                    buyer.getValue().forEach(event -> fold.add(event.buyer(), event.time()));
                    return fold.sum();
                })
                .sum());
    }

    private Answer recordKeys() throws IOException {
        record Key(String product, long minute) {}
        return folded(
                events().collect(toConcurrentMap(
                        event -> new Key(event.product(), event.minute()), Event::amount, Long::sum)),
                key -> key.minute() + key.product().length());
    }

    private static Answer tenRows() {
        Map<Long, Long> totals = TenRows.EVENTS.stream().collect(groupingBy(Event::buyer, summingLong(Event::amount)));
        return fetched(TenRows.USERS.stream().collect(Collectors.toMap(User::country, user -> totals.get(user.id()))));
    }

    private Stream<Event> events() throws IOException {
        return rows(Dataset.EVENTS).map(Event::parse);
    }

    private Stream<String> rows(Dataset dataset) throws IOException {
        return lines(dataset).filter(Dataset::isRow);
    }

    @SuppressWarnings("StreamResourceLeak") // Closed with the contender.
    private Stream<String> lines(Dataset dataset) throws IOException {
        Stream<String> lines = Files.lines(trial.file(dataset));
        openFiles.add(lines);
        return trial.threads() > 1 ? lines.parallel() : lines;
    }

    private static Answer fetched(Map<String, Long> result) {
        return Answer.ofRows(result.entrySet(), row -> List.of(row.getKey(), row.getValue()));
    }

    private static <K> Answer folded(Map<K, Long> result, ToLongFunction<K> number) {
        return Answer.ofFold(result.entrySet().parallelStream()
                .mapToLong(row -> Digests.mix(number.applyAsLong(row.getKey()), row.getValue()))
                .sum());
    }

    @Override
    public void close() {
        openFiles.forEach(Stream::close);
    }
}
