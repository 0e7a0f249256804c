package dev.windrow.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.benchmarks.job.Job;
import java.util.List;
import org.junit.jupiter.api.Test;

class FigureTableTest {
    @Test
    void givesRatiosAndTheirMeanOnlyWhereEveryJobFinished() {
        List<Figure> figures = List.of(
                new Figure(Job.JOIN, "ours", 1000, "1g", 1),
                new Figure(Job.JOIN, "slow", 1000, "1g", 2),
                new Figure(Job.JOIN, "frail", 1000, "1g", 0.05),
                new Figure(Job.SORT, "ours", 1000, "1g", 2),
                new Figure(Job.SORT, "slow", 1000, "1g", 16));

        assertThat(FigureTable.of(figures)).endsWith("""
                | job                           | ours   | slow          | frail           |
                | ----------------------------- | ------ | ------------- | --------------- |
                | join to users, sum by country | 1.00 s | 2.00 s (0.50) | 50.0 ms (20.00) |
                | sort by time, write CSV       | 2.00 s | 16.0 s (0.13) | failed          |
                | geometric mean                |        | (0.25)        |                 |
                """);
    }
}
