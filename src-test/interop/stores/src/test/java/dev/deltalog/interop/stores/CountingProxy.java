package dev.deltalog.interop.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An HTTP proxy on 127.0.0.1 in front of a test server. It records every request, and fails some on cue. */
final class CountingProxy implements AutoCloseable {
    /** The headers that belong to one connection. The JDK's client and server write their own. */
    private static final Set<String> HOP_HEADERS =
            Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new ArrayList<>();
    private final HttpServer server;
    private final HttpClient client;
    private Predicate<Request> faulty = request -> false;
    private Fault fault = Fault.LOST_ANSWER;
    private int faultLimit;
    private int injected;
    private volatile UnaryOperator<String> listings = UnaryOperator.identity();

    /** Either the server gets the request and the client no answer, or the client gets this answer and the server nothing. */
    record Fault(int status, String body) {
        static final Fault LOST_ANSWER = status(0);

        static Fault status(int status) {
            return new Fault(status, "");
        }
    }

    /** A request's method, its decoded path with the query if it has one, and the values of its headers. */
    record Request(String method, String target, String headers) {
        boolean carries(String text) {
            return target.contains(text) || headers.contains(text);
        }

        @Override
        public String toString() {
            return method + " " + target;
        }
    }

    CountingProxy(String serverEndpoint) throws IOException {
        URI target = URI.create(serverEndpoint);
        // Treating the server as a proxy keeps the Host header, which the request's signature covers.
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(ProxySelector.of(new InetSocketAddress(target.getHost(), target.getPort())))
                .build();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /** What a client is given in place of the server's endpoint. */
    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The requests since the last call, in the order of their arrival. */
    synchronized List<Request> takeRequests() {
        List<Request> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    /** Fails the next requests that match, up to a limit. */
    synchronized void inject(Predicate<Request> matching, int limit, Fault failure) {
        faulty = matching;
        faultLimit = limit;
        fault = failure;
        injected = 0;
    }

    /** How many requests have failed since {@link #inject}. */
    synchronized int injected() {
        return injected;
    }

    /** Changes each page of an S3 listing on its way to the client. */
    void rewriteListings(UnaryOperator<String> rewrite) {
        listings = rewrite;
    }

    synchronized void stopInjecting() {
        faultLimit = 0;
    }

    private synchronized Optional<Fault> note(Request request) {
        requests.add(request);
        if (injected >= faultLimit || !faulty.test(request)) {
            return Optional.empty();
        }
        injected++;
        return Optional.of(fault);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            URI uri = exchange.getRequestURI();
            Optional<Fault> failure = note(new Request(
                    exchange.getRequestMethod(),
                    uri.getPath() + (uri.getQuery() == null ? "" : "?" + uri.getQuery()),
                    exchange.getRequestHeaders().values().toString()));
            if (failure.isEmpty()) {
                answer(exchange, forward(exchange));
            } else if (failure.get().equals(Fault.LOST_ANSWER)) {
                forward(exchange); // Closing an exchange that has no answer drops its connection.
            } else {
                exchange.getRequestBody().readAllBytes();
                send(exchange, failure.get().status(), failure.get().body().getBytes(UTF_8));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private HttpResponse<byte[]> forward(HttpExchange exchange) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint() + exchange.getRequestURI()))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        copyHeaders(exchange.getRequestHeaders(), request::header);
        return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    private void answer(HttpExchange exchange, HttpResponse<byte[]> response) throws IOException {
        copyHeaders(response.headers().map(), exchange.getResponseHeaders()::add);
        if (exchange.getRequestMethod().equals("HEAD")) {
            response.headers()
                    .firstValue("Content-Length")
                    .ifPresent(length -> exchange.getResponseHeaders().set("Content-Length", length));
        }
        boolean isListing = String.valueOf(exchange.getRequestURI().getQuery()).contains("list-type=");
        send(
                exchange,
                response.statusCode(),
                isListing ? listings.apply(new String(response.body(), UTF_8)).getBytes(UTF_8) : response.body());
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }

    private static void copyHeaders(Map<String, List<String>> headers, BiConsumer<String, String> target) {
        headers.forEach((name, values) -> {
            if (!HOP_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> target.accept(name, value));
            }
        });
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
