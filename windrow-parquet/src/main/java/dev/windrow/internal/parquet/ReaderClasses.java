package dev.windrow.internal.parquet;

import dev.windrow.internal.base.Preloader;

/** The classes that reading a usual file needs. */
final class ReaderClasses {
    private static final String LIST = """
            parquet.read. ParquetFile ParquetFile$Part VectorFiller ReadBudget RowGroupReader ReadBudget$Share
            PageBuffers ColumnReader PageReader PageBuffers$Kept NestedReader NestedColumn NestedReader$Part
            NestedReader$Leaf ParquetFile$Projection PageReader$Page ColumnReader$Page parquet.wire. RandomInput
            RandomInput$1 Damage BoundedInput Overflow PageCodec$1 parquet.metadata. Footer Footer$Parsed Thrift
            Thrift$Buffers RowGroup CompactReader Chunk Chunk$Stored Chunk$Statistics Chunk$Indexes SchemaElements
            Annotations WrittenTimes PageHeader shaded.parquet.org.apache.thrift: TSerializable TBase TFieldIdEnum
            EncodingUtils TUnion TUnion$TUnionStandardSchemeFactory TUnion$TUnionTupleSchemeFactory
            TUnion$TUnionStandardScheme org.apache.parquet.format: FileMetaData
            FileMetaData$FileMetaDataStandardSchemeFactory FileMetaData$FileMetaDataTupleSchemeFactory
            FileMetaData$_Fields FileMetaData$FileMetaDataStandardScheme SchemaElement
            SchemaElement$SchemaElementStandardSchemeFactory SchemaElement$SchemaElementTupleSchemeFactory
            SchemaElement$_Fields SchemaElement$SchemaElementStandardScheme FieldRepetitionType Type ConvertedType
            LogicalType LogicalType$_Fields LogicalType$1 DecimalType DecimalType$DecimalTypeStandardSchemeFactory
            DecimalType$DecimalTypeTupleSchemeFactory DecimalType$_Fields DecimalType$DecimalTypeStandardScheme
            Encoding PageType ColumnOrder ColumnOrder$_Fields ColumnOrder$1 TypeDefinedOrder
            TypeDefinedOrder$TypeDefinedOrderStandardSchemeFactory TypeDefinedOrder$TypeDefinedOrderTupleSchemeFactory
            TypeDefinedOrder$_Fields TypeDefinedOrder$TypeDefinedOrderStandardScheme
            shaded.parquet.org.apache.thrift.protocol: TStruct TField TWriteProtocol TReadProtocol TProtocol
            TCompactProtocol ShortStack TList shaded.parquet.org.apache.thrift.scheme: SchemeFactory IScheme
            StandardScheme shaded.parquet.org.apache.thrift.meta_data: FieldMetaData FieldValueMetaData ListMetaData
            StructMetaData EnumMetaData shaded.parquet.org.apache.thrift.transport: TTransport parquet.schema.
            SchemaNode SchemaNode$1 SchemaNode$Form StoredTypes StoredTypes$1 ParquetField$1 parquet.encoding.
            StoredValues ValueDecoder PlainDecoder BitPacking HybridDecoder
            """;

    private ReaderClasses() {}

    static void preload() {
        Preloader.request(LIST, ReaderClasses.class);
    }
}
