package dev.windrow.internal.base;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads and verifies the classes that a job will run on, on another core, while it is still being described and planned.
 * Only a JVM's first job gains, and none behaves differently.
 *
 * <p>A list has the classes that {@code -Xlog:class+init} shows verified, roughly in the order of need. A word that ends
 * in a point is one of the internal packages, and one that ends in a colon is any other. A class marked with {@code !}
 * is also initialized. A resource would take longer to open than it saves.
 */
public final class Preloader extends Thread {
    /** The paragraphs are for listing, planning, compiling, reading, the next stage, and what the JDK's archive lacks. */
    public static final String EVERY_JOB = """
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

            memory. BlockStore PartSizes PartWriter operator.task. Host Worker Worker$Pipeline engine.embedded.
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
            RowReader$Loop input. RejectWriter FileSplit$SplitReading OpenFile format. LargeFile$Inspection InputFile
            BatchReader format.text. Utf8Input storage. DirectoryValues schema. ColumnNames Kind$1 batch. Batch$Origin
            VectorParent Batch Vector Vector$Form codec. Bytes! RepeatedStrings Strings Hashes base. Casts flow.
            RowSink$Unboxed

            memory. PagePool$Page Block PartIndex PartIndex$Stripe Segments stage. TaskResult TaskResult$Figures UnitInput$FromPart
            StageSource$Stored StageSource$Aggregate StageSink$Collect$Rows engine. Session$StageResult operator.sink.
            CollectWriter operator.step. MapPairsSink compiler. ScanCompiler operator.sort. RowSorter ValueOrder
            RowSorter$Cursor SortBuffer WordSort operator.row. EncodedSink$1 operator.source. UnitReader$1StoredRows
            operator.group. AggregateReader

            sun.nio.fs: UnixChannelFactory sun.nio.ch: FileChannelImpl ChannelInputStream FileDispatcherImpl
            jdk.internal.reflect: MethodAccessorGenerator
            """;

    public static final String CSV = """
            input. StoredBytes format. BatchReader$RowByRow format.text. DecodedText LineNumbers format.csv. CsvHead
            LayoutSniffer CsvSettings$Flag HeaderSniffer CsvDialect CsvDialect$Escape HeaderNames HeaderSniffer$Line
            EscapeSniffer LayoutSniffer$Cut CsvLayout EscapeGuard$Doubts EscapeGuard$Doubled EscapeGuard$Database
            NotationSniffer CsvBatchReader$Source ColumnParser$BadCells CsvBatchReader CsvTokenizer ColumnParser
            RowFilter EscapeGuard format.spelling. DirectoryCells Notation$DecimalMark MarkSurvey DateOrderSurvey
            CellParser UsualValues UsualValues$1 UsualValues$Store UsualValues$Wholes Notation$1 UsualValues$Boxed
            UsualNumbers format.csv. CsvCell Marks RowLimits input. ArchiveCuts
            """;

    /** For reading a job's functions, and for the steps on batches that follow. */
    public static final String LARGE_JOBS = """
            lift. Calls Initializers JdkCalls Captures expression. Expression Expression$Parameter lift. Symbols
            expression. Expressions Expression$Constant lift. Frame expression. Operator Expression$Operation
            Simplifier Simplifier$1 Expression$Field Failures Failures$1 Values lift. Lifted expression. FieldPath
            lift. ControlFlow Instructions ControlFlow$Visit planner.pushdown. SeparateScans StepsBeforeUnions
            NarrowScans CompareSortKeys FieldsNeeded Need ArgumentNeeds expression. ListElements planner.pushdown.
            FieldsNeeded$1 stage. GroupOperation$Kind GroupOperation$Result planner.pushdown. RowsWanted Shapes
            expression. Expression$Construct planner.pushdown. RowsWanted$Row RowsWanted$1 stage. Joiner$Kind
            expression. Expression$Checked Interpreter Interpreter$1 planner.pushdown. ScanFilters compiler.
            CopyingSpecializer$WeakClass operator.row. KeyBatch compiler. ScanCompiler$1 bind. BatchColumns Part
            kernel. BatchProgram LiveBatch Selection KernelCompiler NestedColumns NestedColumns$Place
            BatchProgram$Mark compiler. BatchAggregationCompiler aggregation.vector. Guard BatchAggregator kernel.
            KernelCompiler$1 Kernel Kernel$ColumnKernel BatchConsumer operator.group. BatchGrouping aggregation.
            SlotRows operator.row. BatchKeys batch. JavaVector codec.record. Place kernel. RowBytes operator.row.
            CellWriter operator.group. VectorKeys operator.row. DenseKeys compiler. KernelScanner base. NoInline$Code
            NoInline bind. PartView ColumnView compiler. AggregationCompiler$1 aggregation. WordSlots kernel.
            BatchStep BatchProgram$KernelStep Kernel$Narrowing Logic$Require Logic$NullTest PerEntry Vectors format.
            Compression lift. Symbols$Allocated expression. PureMethod format. EmptyBuckets storage. Storage$Handle
            LocalStorage$ChannelHandle format. WriterCalendar base. SpillSpace operator.task. Worker$Leases batch.
            Batch$Loader compression. Snappy Copies codec. CodecBinding ClassCodec CompositeCodec Tags codec.registry.
            BuiltInCodecs BuiltInCodecs$1 codec.record. RecordCodec Component Component$Kind codec.value. ScalarCodec
            """;

    public static final String LARGE_JOINS = """
            logical. Operation$Join stage. Joiner expression. Commutativity planner.pushdown. Shapes$1 stage.
            Step$Call$Hint planner. JoinPlanner physical. JoinLimits PhysicalOperator$PartJoin
            PhysicalOperator$JoinMethod Choice$OpenJoin$Freedom Choice Choice$OpenJoin Choice$Side StageEnd$Kept
            driver. Choices stage. StageSink$Shuffle operator.sink. UnitWriter$1 operator.row. RowEncoder
            ColumnEncoder CellWriter$Cell CellForm CellForm$Rest CellWriter$Fixed codec.record. Component$1 driver.
            HotParts stage. UnitInput$Sequence physical. PhysicalOperator$CopyJoin stage. Step$JoinCopy driver.
            JoinFilters operator.join. JoinSide SideRows SideRows$Parts JoinTable Matches BatchProbe ColumnTable
            KeyIndex KeyIndex$OfTable stage. KeyBitmap operator.join. KeyIndex$OfNumbers operator.row. ColumnDecoder
            CellReader CellReader$Outcome operator.join. KeyLookup kernel. Kernel$LookUpKernel compiler.
            BatchAggregationCompiler$NullsBelow aggregation.vector. BatchAggregator$OfNumbers aggregation. PlainSums
            """;

    private static final Set<String> REQUESTED = new HashSet<>();

    /** While it is not empty, a thread is at work on the first. */
    private static final Queue<Request> WAITING = new ArrayDeque<>();

    private record Request(String list, Class<?> owner) {}

    private Preloader() {
        super(null, null, "windrow-preloader", 0, false);
        setDaemon(true);
    }

    /** Starts on a list after those asked for before, unless it was one of them. The owner's loader finds the classes. */
    public static synchronized void request(String list, Class<?> owner) {
        if (REQUESTED.add(list) && Runtime.getRuntime().availableProcessors() > 1) {
            WAITING.add(new Request(list, owner));
            if (WAITING.size() == 1) {
                new Preloader().start();
            }
        }
    }

    private static synchronized @Nullable Request next(boolean finishedOne) {
        if (finishedOne) {
            WAITING.remove();
        }
        return WAITING.peek();
    }

    @Override
    public void run() {
        for (Request request = next(false); request != null; request = next(true)) {
            ClassLoader loader = request.owner().getClassLoader();
            // A JVM's first lambda takes ten times as long to link as the next, so this one spares the job's.
            classNames(request.list()).forEach(name -> link(name, loader));
        }
    }

    static List<String> classNames(String list) {
        List<String> names = new ArrayList<>();
        String prefix = "";
        // A call for each character, as a tokenizer makes, would take the interpreter milliseconds.
        char[] text = list.toCharArray();
        for (int start = 0, end = 0; end < text.length; end++) {
            if (text[end] > ' ') {
                continue;
            }
            if (end > start) {
                String word = list.substring(start, end);
                switch (text[end - 1]) {
                    case '.' -> prefix = "dev.windrow.internal.".concat(word);
                    case ':' -> prefix = word.replace(':', '.');
                    default -> names.add(prefix.concat(word));
                }
            }
            start = end + 1;
        }
        return names;
    }

    @SuppressWarnings("ReturnValueIgnored")
    private static void link(String name, @Nullable ClassLoader loader) {
        try {
            boolean initialize = name.endsWith("!");
            // Asking for its members has a class verified.
            Class.forName(initialize ? name.substring(0, name.length() - 1) : name, initialize, loader)
                    .getConstructors();
        } catch (ClassNotFoundException | LinkageError ignored) {
            // A job that needs it will report it.
        }
    }
}
