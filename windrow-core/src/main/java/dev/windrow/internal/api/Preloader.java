package dev.windrow.internal.api;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Loads and verifies the classes that most jobs run on, on another core, while the first job is still being described and
 * planned. That saves a small job about an eighth of its time. It initializes none, so no job behaves differently.
 */
final class Preloader extends Thread {
    /**
     * Packages, each with its classes that {@code -Xlog:class+load} shows for a small job. A resource would take longer
     * to open than it saves.
     */
    private static final String CLASSES = """
            compiler. StageCompiler AggregateWriter AggregationCompiler SourceCompiler StepCompiler
            operator.task. Worker$Pipeline Worker
            operator.sink. UnitWriter CollectWriter
            base. SpillSpace LargeRows$Claim LargeRows NoInline$Tail Casts Threads
            codec. ClassCoder Refusal Nesting ByteWriter ByteReader Bytes RepeatedStrings Strings Hashes
            CompositeCodec Tags Tags$Serialized
            kernel. BatchConsumer$Factory BatchConsumer
            aggregation. Accumulators WordAccumulators VectorAccumulators ObjectSlots ValueSlots Reductions
            Accumulators$Meter
            operator.group. AggregateTable AggregateLoops KnownStrings Groups PulledGroups AggregateReader
            operator.source. UnitReader
            operator.step. StepChain MapSink StepChain$UnitSink KeyBySink MapPairsSink
            bind. BatchSplit$Scanner RowReader RowReader$BadRows StructBuilder ColumnBuilder Conversions
            RowReader$Loop
            batch. Batch$Origin VectorParent Batch Vector Vector$Form
            format.text. DecodedText LineNumbers Utf8Input
            format.csv. CsvHead LayoutSniffer CsvSettings$Flag HeaderSniffer CsvDialect CsvDialect$Escape
            HeaderSniffer$Line EscapeSniffer LayoutSniffer$Cut CsvLayout EscapeGuard$Doubts EscapeGuard$Doubled
            EscapeGuard$Database NotationSniffer CsvBatchReader$Source ColumnParser$BadCells CsvBatchReader
            CsvTokenizer ColumnParser RowFilter EscapeGuard
            schema. BadValue ColumnNames
            format.spelling. DirectoryCells Notation$DecimalMark MarkSurvey DateOrderSurvey CellParser UsualNumbers
            storage. DirectoryValues
            engine. Session$StageResult
            operator.sort. RowSorter RowSorter$Cursor ValueOrder SortBuffer WordSort
            codec.registry. BuiltInCodecs
            codec.serial. SerializedCodec
            codec.reflect. Fields
            codec.record. RecordCodec Component Component$Kind
            codec.value. ScalarCodec
            engine.embedded. EmbeddedSession$LocalHost EmbeddedStage EmbeddedStage$Runner WorkerPool$Request
            WorkerPool$PoolThread
            memory. BlockStore PartWriter PagePool$Page Block SpillFile PartSizes Segments
            format. InputFormat$Range LargeFile$Inspection BatchReader InputFile BatchReader$RowByRow
            scan. Skipped Skipped$Part Skipping
            output. FileTarget
            input. Rejects DirectoryPruning FileSplit$FileRange FileSplit FileSource$FileScan RejectWriter
            FileSplit$SplitReading OpenFile DecompressedBytes StoredBytes
            operator.row. Key KeyEncoder Router EncodedSink$Writer EncodedSink EncodedRow KeyBatch KeyTable
            driver. StageAssembler StageInput StageRunner Scheduler$State Job$OpenScan Units StageInput$Footprint
            StageInput$LastStep Submission
            flow. BucketedSource$Buckets Scan$Placed TaskScope RowSink RowSink$Unboxed
            stage. Step$ParallelDo Routing RowShape UnitInput StageSource Unit UnitInput$FromSplit StageSource$Splits
            Step$Placed UnitInput$Numbered StageSource$Steps Task Stage$Program$Rows StageSink$Combine Exchange
            StageProgress Stage TaskResult Aggregation$Simple TaskResult$Figures UnitInput$FromPart StageSource$Stored
            StageSource$Aggregate StageSink$Total StageSink$Collect$Rows
            planner.rules. FlattenUnions
            logical. Layout Operation$Union Operation$Join Operation$SortValues
            physical. PhysicalOperator PhysicalOperator$ReadSource PhysicalNode PhysicalOperator$Apply StageEnd$ByKey
            PhysicalOperator$EndStage PhysicalOperator$Aggregate PhysicalPlan PlanPrinter Choice
            PhysicalOperator$CopyJoin StageEnd$First PhysicalOperator$PartJoin PhysicalOperator$Union
            PhysicalOperator$Group StageEnd$ByRange StageEnd$Sampled
            planner. Planner Subplan$Arrangement Layouts PlanBuilder Requirement$OnInputs Layouts$FromInputs Subplan
            Subplan$Load
            """;

    private static boolean started;

    private Preloader() {
        super(null, null, "windrow-preloader", 0, false);
        setDaemon(true);
    }

    static synchronized void startOnce() {
        if (!started && Runtime.getRuntime().availableProcessors() > 1) {
            started = true;
            new Preloader().start();
        }
    }

    @Override
    public void run() {
        for (String name : classNames()) {
            link(name);
        }
    }

    static List<String> classNames() {
        List<String> names = new ArrayList<>();
        String prefix = "";
        for (StringTokenizer words = new StringTokenizer(CLASSES); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            if (word.endsWith(".")) {
                prefix = "dev.windrow.internal." + word;
            } else {
                names.add(prefix + word);
            }
        }
        return names;
    }

    @SuppressWarnings("ReturnValueIgnored")
    private static void link(String name) {
        try {
            // Asking for its members has a class verified.
            Class.forName(name, false, Preloader.class.getClassLoader()).getDeclaredConstructors();
        } catch (ClassNotFoundException | LinkageError ignored) {
            // A job that needs it will report it.
        }
    }
}
