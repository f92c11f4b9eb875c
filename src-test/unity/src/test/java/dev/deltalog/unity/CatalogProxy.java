package dev.deltalog.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Stands on 127.0.0.1 before a Unity Catalog server, to watch requests and to inject faults. */
public final class CatalogProxy implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The target is the path and the query, as they were sent. */
    public record Request(String method, String target, String authorization, String body) {
        public boolean commits() {
            return body.contains("\"add-commit\"");
        }

        public boolean reportsPublishing() {
            return body.contains("\"set-latest-backfilled-version\"");
        }

        public boolean namesATable() {
            return method.equals("POST") && target.endsWith("/tables");
        }
    }

    public record Answer(int status, String body, Map<String, String> headers) {
        /** The connection is closed without an answer. */
        public static final Answer NONE = new Answer(0, "");

        public Answer(int status, String body) {
            this(status, body, Map.of());
        }

        /** In the JSON, single quotes stand for double ones. */
        public static Answer ok(String json) {
            return new Answer(200, json.replace('\'', '"'));
        }

        public static Answer error(int status, String type, String message) {
            return new Answer(status, "{\"error\":{\"type\":\"" + type + "\",\"message\":\"" + message + "\"}}");
        }
    }

    /** It may call the server or not, and may give an answer of its own. */
    @FunctionalInterface
    public interface Interceptor {
        Answer around(Request request, Supplier<Answer> server) throws InterruptedException;
    }

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer listener;
    private final String server;
    private volatile Interceptor interceptor;

    /** @param server null if the interceptor answers everything */
    public CatalogProxy(String server) throws IOException {
        this.server = server;
        behave();
        listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/", this::handle);
        listener.setExecutor(threads);
        listener.start();
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getAddress().getPort();
    }

    public void intercept(Interceptor newInterceptor) {
        interceptor = newInterceptor;
    }

    /** Ends any interception. */
    public void behave() {
        interceptor = (request, proceed) -> proceed.get();
    }

    /** Sends a request straight to the server. */
    Answer forward(Request request) {
        HttpRequest.Builder sent = HttpRequest.newBuilder(URI.create(server + request.target()))
                .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()))
                .header("Content-Type", "application/json");
        Optional.ofNullable(request.authorization()).ifPresent(header -> sent.header("Authorization", header));
        HttpResponse<String> response = CLIENT.sendAsync(sent.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body());
    }

    @Override
    public void close() {
        listener.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Answer answer = interceptor.around(request, () -> forward(request));
            if (!answer.equals(Answer.NONE)) {
                byte[] body = answer.body().getBytes(UTF_8);
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
