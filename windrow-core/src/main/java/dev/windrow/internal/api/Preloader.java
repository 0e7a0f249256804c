package dev.windrow.internal.api;

import dev.windrow.internal.codec.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Loads and verifies the classes that most jobs run on, on another core, while the first job is still being described and
 * planned. That saves a small job about an eighth of its time. It initializes none that has state, so no job behaves
 * differently.
 */
final class Preloader extends Thread {
    /**
     * Packages, each with its classes that {@code -Xlog:class+init} shows verified for a small job. The paragraphs are
     * in the order of need: listing, planning, compiling, reading and the next stage. A resource would take longer to
     * open than it saves.
     */
    private static final String CLASSES = """
            driver. Scheduler LiftingPolicy Environment$SourceState input. Listing$Found Listing Listing$Request
            TableManifests SourceFile SplitPlan Packing storage. WrittenUri CommittedFiles Storage$Entry TableFormats
            FileVersion base. Secrets Percent format. LargeFile flow. Scannable$Extent

            logical. Operation$Visitor Layout planner. Planner Subplan$Arrangement Layouts PlanBuilder
            Requirement$OnInputs Layouts$FromInputs Subplan Subplan$Load physical. PhysicalOperator
            PhysicalOperator$ReadSource PhysicalNode PhysicalOperator$Apply StageEnd$ByKey PhysicalOperator$EndStage
            PhysicalOperator$Aggregate PhysicalPlan PlanPrinter PhysicalOperator$Visitor stage. Routing RowShape Unit
            UnitInput UnitInput$FromSplit StageSource StageSource$Splits Step$Placed UnitInput$Numbered
            StageSource$Steps Task Stage$Program Stage$Program$Rows StageSink$Combine Exchange StageProgress Stage
            driver. StageAssembler StageRunner Scheduler$State Job$OpenScan Units StageInput StageInput$Footprint
            StageInput$LastStep Estimates Submission input. DirectoryPruning FileSplit$FileRange FileSplit
            FileSource$FileScan scan. Skipped Skipped$Part format. InputFormat$Range flow. Split Scan$Placed Scan
            bind. BatchSplit

            memory. BlockStore PartWriter operator.task. Host Worker Worker$Pipeline engine.embedded.
            EmbeddedSession$LocalHost EmbeddedStage EmbeddedStage$Runner WorkerPool$Request WorkerPool$PoolThread
            compiler. StageCompiler StageCompiler$1 AggregateWriter AggregateWriter$1 AggregationCompiler
            SourceCompiler StepCompiler StepCompiler$1 StepCompiler$2 SourceCompiler$SplitReader
            StageCompiler$RowPipeline flow. TaskScope RowSink base. LargeRows$Claim LargeRows NoInline$Tail
            operator.row. Router EncodedSink$Writer Router$1 EncodedSink KeyTable Key EncodedRow KeyEncoder codec.
            Coder ClassCoder Nesting ByteWriter ByteReader operator.sink. UnitWriter kernel. BatchConsumer$Factory
            aggregation. Accumulators ObjectSlots ValueSlots WordAccumulators VectorAccumulators
            VectorAccumulators$Reducing Reductions Accumulators$Meter operator.group. AggregateTable AggregateLoops
            KnownStrings operator.step. StepChain MapSink KeyBySink StepChain$1 operator.source. UnitReader

            bind. BatchSplit$Scanner RowReader$BadRows RowReader StructBuilder ColumnBuilder Conversions
            RowReader$Loop input. RejectWriter FileSplit$SplitReading OpenFile StoredBytes format.
            LargeFile$Inspection InputFile BatchReader BatchReader$RowByRow format.text. DecodedText LineNumbers
            Utf8Input format.csv. CsvHead LayoutSniffer CsvSettings$Flag HeaderSniffer CsvDialect CsvDialect$Escape
            HeaderNames HeaderSniffer$Line EscapeSniffer LayoutSniffer$Cut CsvLayout EscapeGuard$Doubts
            EscapeGuard$Doubled EscapeGuard$Database NotationSniffer CsvBatchReader$Source ColumnParser$BadCells
            CsvBatchReader CsvTokenizer ColumnParser RowFilter EscapeGuard format.spelling. DirectoryCells
            Notation$DecimalMark MarkSurvey DateOrderSurvey CellParser UsualValues UsualValues$1 UsualValues$Store
            UsualValues$Wholes Notation$1 UsualValues$Boxed UsualNumbers storage. DirectoryValues schema. ColumnNames
            Kind$1 batch. Batch$Origin VectorParent Batch Vector Vector$Form codec. Bytes RepeatedStrings Strings
            Hashes base. Casts flow. RowSink$Unboxed

            memory. PagePool$Page Block PartSizes Segments stage. TaskResult TaskResult$Figures UnitInput$FromPart
            StageSource$Stored StageSource$Aggregate StageSink$Collect$Rows engine. Session$StageResult operator.sink.
            CollectWriter operator.step. MapPairsSink compiler. ScanCompiler operator.sort. RowSorter ValueOrder
            RowSorter$Cursor SortBuffer WordSort operator.row. EncodedSink$1 operator.source. UnitReader$1StoredRows
            operator.group. AggregateReader codec. CodecBinding ClassCodec CompositeCodec Tags codec.registry.
            BuiltInCodecs BuiltInCodecs$1 codec.reflect. Fields Fields$1 Declarations Declarations$1 codec.record.
            RecordCodec Component Component$Kind codec.value. ScalarCodec base. Threads
            """;

    /** What reading a file and reflecting on records need, and the JDK's own class-data archive lacks. */
    private static final List<String> JDK_CLASSES = List.of(
            "sun.nio.fs.UnixChannelFactory",
            "sun.nio.ch.FileChannelImpl",
            "sun.nio.ch.ChannelInputStream",
            "sun.nio.ch.FileDispatcherImpl",
            "jdk.internal.reflect.MethodAccessorGenerator",
            "sun.reflect.generics.parser.SignatureParser",
            "sun.reflect.generics.repository.ClassRepository",
            "sun.reflect.generics.visitor.Reifier",
            "sun.reflect.generics.factory.CoreReflectionFactory");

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
        // The first lambda of a JVM takes ten times as long to link as the next, so this one spares the job's.
        classNames().forEach(Preloader::link);
        Bytes.getLong(new byte[Long.BYTES], 0);
        for (String name : JDK_CLASSES) {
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
