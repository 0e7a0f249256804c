package dev.windrow.internal.codec;

/** An enum constant as its ordinal. */
final class EnumCodec extends ClassCodec {
    private final Object[] constants;

    private EnumCodec(Class<?> type) {
        super(type, Keys.NAMED, true);
        constants = type.getEnumConstants();
    }

    static ClassCodec of(Class<?> type) {
        return new EnumCodec(type);
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    void write(Object value, ByteWriter out, ClassCoder coder) {
        out.writeSize(((Enum<?>) value).ordinal());
    }

    @Override
    Object read(ByteReader in, ClassCoder coder) {
        return constants[in.readSize()];
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        Keys.writeWhole(((Enum<?>) key).ordinal(), out, ordered);
    }
}
