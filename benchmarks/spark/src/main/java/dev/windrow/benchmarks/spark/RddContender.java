package dev.windrow.benchmarks.spark;

import dev.windrow.benchmarks.data.Dataset;
import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.data.User;
import dev.windrow.benchmarks.data.Visit;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Digests;
import dev.windrow.benchmarks.job.TenRows;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.peers.SessionFold;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** RDD code with a hand-written parser, Kryo, map-side combining, a broadcast join and a secondary sort. */
public final class RddContender implements Contender {
    private final Trial trial;
    private final JavaSparkContext spark;

    public RddContender(Trial trial) {
        this.trial = trial;
        this.spark = new JavaSparkContext(LocalSpark.configuration(trial));
    }

    @Override
    public Answer run() {
        return switch (trial.job()) {
            case WORD_COUNT ->
                fetched(lines(Dataset.WORDS)
                        .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
                        .mapToPair(word -> new Tuple2<>(word, 1L))
                        .reduceByKey(Long::sum));
            case FEW_KEYS, TINY ->
                fetched(events().mapToPair(event -> new Tuple2<>(event.product(), event.amount()))
                        .reduceByKey(Long::sum));
            case MANY_KEYS -> folded(sumByBuyer(events()));
            case JOIN -> sumByCountry();
            case SORT -> sort();
            case SESSIONS -> sessionStarts();
            case RECORD_KEYS ->
                folded(events().mapToPair(event ->
                                new Tuple2<>(new ProductMinute(event.product(), event.minute()), event.amount()))
                        .reduceByKey(Long::sum)
                        .map(row -> Digests.mix(
                                row._1().minute() + row._1().product().length(), row._2())));
            case LONG_STRINGS ->
                folded(rows(Dataset.VISITS)
                        .map(Visit::parse)
                        .mapToPair(visit -> new Tuple2<>(visit.url(), visit.millis()))
                        .reduceByKey(Long::sum)
                        .map(row -> Digests.mix(row._1().length(), row._2())));
            case SKEWED_KEYS -> folded(sumByBuyer(rows(Dataset.SKEWED_EVENTS).map(Event::parse)));
            case WARM -> tenRows();
            default -> throw new IllegalArgumentException("There is no RDD code for " + trial.job());
        };
    }

    private static JavaPairRDD<Long, Long> sumByBuyer(JavaRDD<Event> events) {
        return events.mapToPair(event -> new Tuple2<>(event.buyer(), event.amount()))
                .reduceByKey(Long::sum);
    }

    private Answer sumByCountry() {
        Map<Long, String> countries = new HashMap<>();
        for (Tuple2<Long, String> user : rows(Dataset.USERS)
                .map(User::parse)
                .mapToPair(user -> new Tuple2<>(user.id(), user.country()))
                .collect()) {
            countries.put(user._1(), user._2());
        }
        Broadcast<Map<Long, String>> shared = spark.broadcast(countries);
        Answer answer = fetched(events().mapPartitionsToPair(events -> {
                    // Asking a broadcast for its value takes a lock, so each partition asks once.
                    Map<Long, String> countryOf = shared.value();
                    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(events, 0), false)
                            .map(event -> new Tuple2<>(countryOf.get(event.buyer()), event.amount()))
                            .iterator();
                })
                .reduceByKey(Long::sum));
        shared.destroy();
        return answer;
    }

    private Answer sort() {
        events().keyBy(Event::time)
                .sortByKey()
                .map(row -> row._2().toLine())
                .saveAsTextFile(trial.output().resolve("sorted").toString());
        return Answer.ofFiles(trial.output());
    }

    private Answer sessionStarts() {
        JavaRDD<Event> events = events();
        return folded(events.mapToPair(event -> new Tuple2<>(new BuyerTime(event.buyer(), event.time()), true))
                .repartitionAndSortWithinPartitions(new ByBuyer(events.getNumPartitions()))
                .mapPartitions(sorted -> {
                    SessionFold fold = new SessionFold();
                    sorted.forEachRemaining(
                            row -> fold.add(row._1().buyer(), row._1().time()));
                    return List.of(fold.sum()).iterator();
                }));
    }

    private Answer tenRows() {
        JavaPairRDD<Long, String> countries = spark.parallelizePairs(TenRows.USERS.stream()
                .map(user -> new Tuple2<>(user.id(), user.country()))
                .toList());
        return fetched(
                countries.join(sumByBuyer(spark.parallelize(TenRows.EVENTS))).mapToPair(row -> row._2()));
    }

    private JavaRDD<Event> events() {
        return rows(Dataset.EVENTS).map(Event::parse);
    }

    private JavaRDD<String> rows(Dataset dataset) {
        return lines(dataset).filter(Dataset::isRow);
    }

    private JavaRDD<String> lines(Dataset dataset) {
        return spark.textFile(trial.file(dataset).toString(), trial.threads());
    }

    private static Answer fetched(JavaPairRDD<String, Long> result) {
        return Answer.ofRows(result.collect(), row -> List.of(row._1(), row._2()));
    }

    private static Answer folded(JavaPairRDD<Long, Long> result) {
        return folded(result.map(row -> Digests.mix(row._1(), row._2())));
    }

    private static Answer folded(JavaRDD<Long> terms) {
        return Answer.ofFold(terms.fold(0L, Long::sum));
    }

    @Override
    public void close() {
        spark.close();
    }

    private static final class ByBuyer extends Partitioner {
        private final int partitions;

        ByBuyer(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return (int) (((BuyerTime) key).buyer() % partitions);
        }
    }
}
