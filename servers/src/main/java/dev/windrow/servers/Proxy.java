package dev.windrow.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes HTTP requests to a server on loopback, one to a connection, and makes the trouble that a network would. */
public final class Proxy {
    /** A request's first line and headers, which a {@link Fault} may change. */
    public record Request(String method, String target, Map<String, String> headers) {
        public boolean is(String verb, String inTarget) {
            return method.equals(verb) && target.contains(inTarget);
        }

        @Override
        public String toString() {
            return method + " " + target;
        }
    }

    /** What is done with a request. The client's connection is closed afterwards. */
    @FunctionalInterface
    public interface Fault {
        void handle(Exchange exchange) throws IOException;
    }

    /** One request, whose body has yet to be read. */
    public final class Exchange {
        private final Request request;
        private final InputStream in;
        private final OutputStream out;

        private Exchange(Request request, InputStream in, OutputStream out) {
            this.request = request;
            this.in = in;
            this.out = out;
        }

        public Request request() {
            return request;
        }

        public void pass() throws IOException {
            passCutting(Long.MAX_VALUE);
        }

        public void passAfter(long millis) throws IOException {
            Programs.pause(millis);
            pass();
        }

        /** The server does all that was asked, but the client gets only so many bytes of the reply. */
        public void passCutting(long replyBytes) throws IOException {
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), upstream)) {
                StringBuilder head = new StringBuilder(request + " HTTP/1.1\r\n");
                request.headers().put("Connection", "close");
                request.headers().forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
                server.setTcpNoDelay(true);
                server.getOutputStream().write((head + "\r\n").getBytes(ISO_8859_1));
                try {
                    copy(in, server.getOutputStream(), bodyBytes());
                } catch (EOFException e) {
                    throw e;
                } catch (IOException e) {
                    // The server has answered without waiting for the body.
                }
                InputStream reply = server.getInputStream();
                copyUpTo(reply, out, replyBytes);
                reply.transferTo(OutputStream.nullOutputStream());
            }
        }

        /** Answers as S3 does with an error, without asking the server. */
        public void refuse(int status, String code) throws IOException {
            answer(status, "<Error><Code>" + code + "</Code><Message>Made by the proxy</Message></Error>");
        }

        public void answer(int status, String xml) throws IOException {
            copy(in, OutputStream.nullOutputStream(), bodyBytes());
            String body = request.method().equals("HEAD") ? "" : xml;
            out.write(("HTTP/1.1 " + status + " Proxy\r\nConnection: close\r\nContent-Length: " + body.length()
                            + "\r\n\r\n" + body)
                    .getBytes(ISO_8859_1));
        }

        /** Takes some of the body and then drops the connection. */
        public void cutRequest(long bytes) throws IOException {
            copyUpTo(in, OutputStream.nullOutputStream(), Math.min(bytes, bodyBytes()));
        }

        private long bodyBytes() {
            return Long.parseLong(request.headers().getOrDefault("Content-Length", "0"));
        }
    }

    private record Rule(Predicate<Request> applies, AtomicInteger left, Fault fault) {}

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "proxy");
        thread.setDaemon(true);
        return thread;
    });
    private final ConcurrentLinkedQueue<Rule> rules = new ConcurrentLinkedQueue<>();
    private final ConcurrentLinkedQueue<Request> seen = new ConcurrentLinkedQueue<>();
    private final ServerSocket listener;
    private volatile int upstream;

    Proxy() {
        try {
            listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int port() {
        return listener.getLocalPort();
    }

    void leadTo(int port) {
        upstream = port;
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> serve(client));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Gives the next so many requests of a kind to a fault. The result tells how many of those have yet to come. */
    public AtomicInteger on(int times, Predicate<Request> applies, Fault fault) {
        Rule rule = new Rule(applies, new AtomicInteger(times), fault);
        rules.add(rule);
        return rule.left();
    }

    public void always(Predicate<Request> applies, Fault fault) {
        on(Integer.MAX_VALUE, applies, fault);
    }

    /** Forgets the faults and the requests. */
    public void reset() {
        rules.clear();
        seen.clear();
    }

    public List<Request> requests() {
        return List.copyOf(seen);
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            String[] first = line(in).split(" ", -1);
            Request request = new Request(first[0], first[1], new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
            for (String header = line(in); !header.isEmpty(); header = line(in)) {
                String[] halves = header.split(": ?", 2);
                request.headers().put(halves[0], halves[1]);
            }
            if (request.headers().remove("Expect") != null) {
                client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            seen.add(request);
            Exchange exchange = new Exchange(request, in, client.getOutputStream());
            Fault fault = faultFor(request);
            (fault == null ? (Fault) Exchange::pass : fault).handle(exchange);
        } catch (IOException e) {
            // The client has gone, as one does that has read enough.
        }
    }

    private @Nullable Fault faultFor(Request request) {
        for (Rule rule : rules) {
            if (rule.applies().test(request) && rule.left().getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                return rule.fault();
            }
        }
        return null;
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    private static void copy(InputStream in, OutputStream out, long bytes) throws IOException {
        if (copyUpTo(in, out, bytes) < bytes) {
            throw new EOFException();
        }
    }

    private static long copyUpTo(InputStream in, OutputStream out, long most) throws IOException {
        byte[] buffer = new byte[1 << 17];
        long done = 0;
        while (done < most) {
            int count = in.read(buffer, 0, (int) Math.min(buffer.length, most - done));
            if (count < 0) {
                break;
            }
            out.write(buffer, 0, count);
            done += count;
        }
        return done;
    }
}
