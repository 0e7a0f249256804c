package dev.windrow.benchmarks.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.windrow.benchmarks.data.Event;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.spark.serializer.KryoRegistrator;

/** Spark's Kryo cannot write records by itself. */
public final class RecordSerializers implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
        register(
                kryo,
                Event.class,
                (event, out) -> {
                    out.writeLong(event.time(), true);
                    out.writeLong(event.buyer(), true);
                    out.writeString(event.product());
                    out.writeLong(event.amount(), true);
                },
                in -> new Event(in.readLong(true), in.readLong(true), in.readString(), in.readLong(true)));
        register(
                kryo,
                ProductMinute.class,
                (key, out) -> {
                    out.writeString(key.product());
                    out.writeLong(key.minute(), true);
                },
                in -> new ProductMinute(in.readString(), in.readLong(true)));
        register(
                kryo,
                BuyerTime.class,
                (key, out) -> {
                    out.writeLong(key.buyer(), true);
                    out.writeLong(key.time(), true);
                },
                in -> new BuyerTime(in.readLong(true), in.readLong(true)));
    }

    private static <T> void register(
            Kryo kryo, Class<T> type, BiConsumer<T, Output> writer, Function<Input, T> reader) {
        kryo.register(type, new Serializer<T>() {
            @Override
            public void write(Kryo unused, Output out, T value) {
                writer.accept(value, out);
            }

            @Override
            public T read(Kryo unused, Input in, Class<T> declared) {
                return reader.apply(in);
            }
        });
    }
}
