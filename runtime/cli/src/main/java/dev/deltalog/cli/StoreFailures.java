package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Words a wrong key, bucket or endpoint with the cause first. The connectors bury it in the messages of several
 * exceptions. Their jars are optional, so those are known by name.
 */
final class StoreFailures {
    private static final String CHECK_KEYS = "Check the credentials and what they may do";
    private static final String CHECK_ENDPOINT = "Check the endpoint";
    private static final String CHECK_REGION = "Check AWS_REGION and the endpoint";

    private record Cause(String what, String remedy) {}

    /** The failure, and then its causes. */
    private final List<Throwable> chain;

    private StoreFailures(Throwable failure) {
        chain = Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    /** Empty for any other failure. */
    static Optional<String> describe(Throwable failure) {
        StoreFailures failures = new StoreFailures(failure);
        return failures.answerOfS3()
                .or(failures::wrongSetting)
                .or(failures::noConnection)
                .map(cause -> cause.what() + ". " + failures.ownWords() + cause.remedy());
    }

    /** Our part of the message, which names the place, and may say what is known of a commit. */
    private String ownWords() {
        Throwable failure = chain.get(0);
        if (!(failure instanceof DeltaLogException)) {
            return "";
        }
        String message = String.valueOf(failure.getMessage());
        for (Throwable cause : chain.subList(1, chain.size())) {
            message = message.replace(": " + cause, "");
        }
        return message + ". ";
    }

    private Optional<Cause> answerOfS3() {
        return find("Service: S3, Status Code: (\\d+)").flatMap(status -> {
            // S3A appends the code. An answer to HEAD has none.
            String code = find("\\):([A-Z]\\w+)").orElse("");
            String answer = (" (" + status + " " + code).stripTrailing() + ")";
            return Optional.ofNullable(
                    switch (code.isEmpty() ? status : code) {
                        case "InvalidAccessKeyId" -> new Cause("unknown access key" + answer, CHECK_KEYS);
                        case "SignatureDoesNotMatch" -> new Cause("wrong secret key" + answer, CHECK_KEYS);
                        case "ExpiredToken", "InvalidToken" ->
                            new Cause("expired or wrong session token" + answer, "Renew the credentials");
                        case "AccessDenied", "401", "403" -> new Cause("access denied" + answer, CHECK_KEYS);
                        case "NoSuchBucket", "InvalidBucketName" ->
                            new Cause("no such bucket" + answer, "Check its name and the endpoint");
                        case "AuthorizationHeaderMalformed", "PermanentRedirect", "301", "307" ->
                            new Cause("wrong region" + answer, CHECK_REGION);
                        case "SlowDown", "503" -> new Cause("the store is overloaded" + answer, "Try again later");
                        default ->
                            List.of("400", "401", "403", "405").contains(status)
                                    ? new Cause(
                                            "the store refused the request" + answer,
                                            "Check the endpoint and the credentials. --verbose shows its answer")
                                    : null;
                    });
        });
    }

    private Optional<Cause> wrongSetting() {
        if (find("(NoAuthWithAWSException)").isPresent()) {
            return Optional.of(new Cause(
                    "no AWS credentials",
                    "Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. --verbose shows what was tried"));
        }
        Throwable root = chain.get(chain.size() - 1);
        boolean inS3Setup = Stream.of(root.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".DefaultS3ClientFactory"));
        if (root instanceof URISyntaxException syntax && inS3Setup) {
            return Optional.of(new Cause("the endpoint is not a URL (" + syntax.getReason() + ")", CHECK_ENDPOINT));
        }
        // A web server says "OK" to everything, without the headers that S3A then reads.
        return find("NullPointerException.*(awssdk\\.services\\.s3\\.model\\.\\w+Response)")
                .map(unused -> new Cause("the endpoint does not answer as S3 does", "Check its address and port"));
    }

    private Optional<Cause> noConnection() {
        // The catalog's client words its own failures.
        if (find("(SdkClientException)").isEmpty()) {
            return Optional.empty();
        }
        Throwable root = chain.get(chain.size() - 1);
        String to = find("Connect to (\\S+)").map(address -> " to " + address).orElse("");
        if (root instanceof UnknownHostException) {
            return Optional.of(new Cause(
                    "unknown host " + String.valueOf(root.getMessage()).split(":", -1)[0],
                    "Check the endpoint and the bucket's name"));
        }
        if (chain.stream().anyMatch(SSLException.class::isInstance)) {
            return Optional.of(new Cause(
                    "no TLS connection (" + root.getMessage() + ")",
                    "Check the endpoint's certificate, and whether it is http:// or https://"));
        }
        boolean unreachable = root instanceof ConnectException
                || root instanceof NoRouteToHostException
                || (root instanceof InterruptedIOException && !to.isEmpty());
        return unreachable
                ? Optional.of(new Cause("no connection" + to + " (" + root.getMessage() + ")", CHECK_ENDPOINT))
                : Optional.empty();
    }

    /** The first group of the first match in any exception's class and message. */
    private Optional<String> find(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return chain.stream()
                .flatMap(failure -> pattern.matcher(failure.toString()).results())
                .map(match -> match.group(1))
                .findFirst();
    }
}
