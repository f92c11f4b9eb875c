package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.Backoff;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.jobs.unity.messages.ErrorDetails;
import dev.deltalog.runtime.internal.jobs.unity.messages.ErrorResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.ErrorResponseJson;
import dev.deltalog.runtime.internal.txn.CommitInfos;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server, and how requests reach it. A {@link DeltaLogException} means that the server did nothing, and an
 * {@link IOException} that it may have. Neither holds the token.
 *
 * @param server without a slash at its end
 */
public record Endpoint(
        String server, HttpClient client, Supplier<String> tokens, Duration timeout, boolean allowsPlainHttp) {
    private static final String API = "/api/2.1/unity-catalog";
    private static final String DELTA_API = API + "/delta/v1";
    private static final int TRIES = 5;
    private static final Backoff BACKOFF = new Backoff(100, 800);
    private static final long MAX_WAIT_SECONDS = 30;

    public static Endpoint at(String url, Duration timeout) {
        // A redirect could take the token anywhere. HTTP/2 is left out because proxies mishandle its upgrade request.
        HttpClient.Builder client = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NEVER)
                .version(HttpClient.Version.HTTP_1_1);
        String server = serverOf(url.strip());
        if (PlainHttp.isLoopback(URI.create(server).getHost())) {
            // A proxy would take the token off this machine.
            client.proxy(HttpClient.Builder.NO_PROXY);
        }
        return new Endpoint(server, client.build(), () -> "", timeout, false);
    }

    /** The messages do not repeat the URL, as a wrong one may hold a secret. */
    private static String serverOf(String url) {
        String expected = "The catalog's URL must look like https://HOST or http://HOST:PORT";
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw new DeltaLogException(expected + ", but is malformed: " + e.getReason());
        }
        if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("(?i)https?") || uri.getPort() > 0xFFFF) {
            throw new DeltaLogException(expected);
        }
        if (uri.getRawUserInfo() != null || uri.getRawQuery() != null || uri.getRawFragment() != null) {
            throw new DeltaLogException(expected + ", without a user, a password, a ? or a #. Give a token separately");
        }
        return url.replaceFirst("(" + Pattern.quote(API) + "(/delta(/v1)?)?)?/*$", "");
    }

    public Endpoint withTokens(Supplier<String> newTokens) {
        return new Endpoint(server, client, newTokens, timeout, allowsPlainHttp);
    }

    public Endpoint withTimeout(Duration newTimeout) {
        return new Endpoint(server, client, tokens, newTimeout, allowsPlainHttp);
    }

    public Endpoint withPlainHttp() {
        return new Endpoint(server, client, tokens, timeout, true);
    }

    /** Like {@link #send}, for a request whose answer holds storage credentials. */
    String askForCredentials(String deed, String path, @Nullable String body) throws IOException {
        if (!allowsPlainHttp) {
            PlainHttp.refuse(server, "storage credentials");
        }
        return send(deed, path, body);
    }

    /**
     * Sends a GET, or a POST if there is a body, and gives the body of a success. Every request of this API can be
     * repeated, so a failure that may pass is tried again.
     *
     * @param deed completes the sentence "Cannot ..."
     */
    String send(String deed, String path, @Nullable String body) throws IOException {
        return sendTo(deed, DELTA_API + path, body);
    }

    /** Like {@link #send}, for a GET of the catalog's general API. */
    String get(String deed, String path) throws IOException {
        return sendTo(deed, API + path, null);
    }

    private String sendTo(String deed, String path, @Nullable String body) throws IOException {
        BearerToken token = new BearerToken(tokens.get());
        if (token.header().isPresent() && !allowsPlainHttp) {
            PlainHttp.refuse(server, "the catalog's token");
        }
        HttpRequest request = request(path, body, token);
        IOException doubt = null;
        for (int tries = 1; ; tries++) {
            long asked = 0;
            try {
                HttpResponse<String> response = exchange(request, token);
                asked = askedWaitMillis(response);
                return bodyOf(response, deed, token);
            } catch (Refusal refusal) {
                if (tries == TRIES || !refusal.isBusy()) {
                    if (doubt != null && body != null) {
                        // What is refused may be the repeat of a request that went through.
                        throw new IOException(doubt.getMessage() + ". Then: " + refusal.getMessage(), doubt);
                    }
                    throw refusal.isBusy()
                            ? IoFailures.cannot("get a turn at the catalog", new IOException(refusal.getMessage()))
                            : refusal;
                }
            } catch (IOException e) {
                if (tries == TRIES) {
                    throw e;
                }
                doubt = e;
            }
            BACKOFF.pause(tries, asked);
        }
    }

    private HttpRequest request(String path, @Nullable String body, BearerToken token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + path))
                .header("Accept", "application/json")
                .header("User-Agent", CommitInfos.engineInfo());
        token.header().ifPresent(header -> request.header("Authorization", header));
        if (body != null) {
            request.header("Content-Type", "application/json").POST(BodyPublishers.ofString(body));
        }
        return request.build();
    }

    /** A request's own time limit would not cover the body of the answer. */
    private HttpResponse<String> exchange(HttpRequest request, BearerToken token) throws IOException {
        Future<HttpResponse<String>> answer = client.sendAsync(request, BodyHandlers.ofString());
        try {
            return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new HttpTimeoutException(server + " did not answer within " + timeout.toMillis() + " ms");
        } catch (ExecutionException e) {
            // The cause is not kept, because it may quote a malformed answer.
            throw new IOException(server + " cannot be reached: " + token.hideIn(String.valueOf(e.getCause())));
        } catch (InterruptedException e) {
            throw interrupted();
        } finally {
            answer.cancel(true);
        }
    }

    private String bodyOf(HttpResponse<String> response, String deed, BearerToken token) throws IOException {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return response.body();
        }
        Optional<ErrorDetails> error = errorIn(response.body());
        String answer = server + " answered " + status
                + token.hideIn(error.map(e -> " (" + e.getType() + "): " + e.getMessage())
                        .orElse(""));
        if (status >= 500 || status == 408) {
            throw new IOException(answer);
        }
        String advice = "";
        if (status / 100 == 3) {
            advice = ". Redirects are not followed: give the catalog's own URL";
        } else if (status == 401) {
            advice = token.header().isEmpty() ? ". No token was given" : ". The token is wrong, or has expired";
        } else if (status == 404 && error.isEmpty()) {
            advice = ". It does not serve " + DELTA_API + ", which came with Unity Catalog 0.5";
        }
        throw new Refusal(
                "Cannot " + deed + ": " + answer + advice,
                status,
                error.map(ErrorDetails::getType).orElse(""));
    }

    private static Optional<ErrorDetails> errorIn(String body) {
        try {
            ErrorResponse response = ErrorResponseJson.CODEC.parse(body, "the error");
            return response.getError()
                    .or(() -> response.getErrorCode()
                            .map(code -> ErrorDetails.builder()
                                    .type(code)
                                    .message(response.getMessage().orElse(""))
                                    .build()));
        } catch (DeltaLogException notFromTheApi) {
            return Optional.empty();
        }
    }

    private static long askedWaitMillis(HttpResponse<?> response) {
        return response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Math.min(Long.parseLong(seconds), MAX_WAIT_SECONDS) * 1000)
                .orElse(0L);
    }

    private InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for " + server);
    }

    @Override
    public String toString() {
        return server;
    }
}
