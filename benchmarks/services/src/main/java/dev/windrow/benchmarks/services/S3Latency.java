package dev.windrow.benchmarks.services;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.parquet.Parquet;
import dev.windrow.servers.Proxy;
import dev.windrow.servers.SeaweedFs;
import java.util.List;

/** Scans and writes a gigabyte of Parquet with 30 ms added to each request, and with none. */
public final class S3Latency {
    private static final long DELAY_MILLIS = 30;

    private S3Latency() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length == 0 ? 24_000_000 : Long.parseLong(arguments[0]);
        Proxy proxy = SeaweedFs.start();
        System.out.println("| job | with delay | without | ratio |");
        try (Context ctx = Context.create()) {
            for (String name : List.of("sales", "sales.parquet")) {
                String path = "s3://" + SeaweedFs.BUCKET + "/" + name;
                String shape = name.contains(".") ? ", one file" : ", 16 files";
                Pipe<Sale> sales = ctx.read(path, Parquet.of(Sale.class));
                race(proxy, "write" + shape, () -> {
                    ctx.range(0, rows, 1, 16).map(Sale::numbered).overwrite(path, Parquet.of(Sale.class));
                    return "";
                });
                race(proxy, "scan every column" + shape, () -> sales.aggregate(Aggregators.sumLong(Sale::digest)));
                System.err.println(ctx.lastRun().bytesRead() + " bytes");
                race(proxy, "scan one column" + shape, () -> sales.aggregate(Aggregators.sumLong(Sale::customer)));
            }
        }
    }

    private static void race(Proxy proxy, String job, Race.Way way) throws Exception {
        Race.run(
                job,
                () -> {
                    proxy.always(request -> true, exchange -> exchange.passAfter(DELAY_MILLIS));
                    Object answer = way.run();
                    System.err.println(job + ": " + proxy.requests().size() + " requests");
                    proxy.reset();
                    return answer;
                },
                () -> {
                    Object answer = way.run();
                    proxy.reset();
                    return answer;
                });
    }
}
