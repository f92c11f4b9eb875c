package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.StorageException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The messages have the form that S3A gives them. {@code .ci/command-line} provokes the commonest on a real server. */
class StoreFailuresTest {
    private static final String PLACE = "Cannot list s3://lake/t/_delta_log";

    @ParameterizedTest
    @CsvSource({
        "403, :InvalidAccessKeyId, unknown access key (403 InvalidAccessKeyId)",
        "403, :SignatureDoesNotMatch, wrong secret key (403 SignatureDoesNotMatch)",
        "403, '', access denied (403)",
        "400, :ExpiredToken: Too late., expired or wrong session token (400 ExpiredToken)",
        "404, :NoSuchBucket: Not here., no such bucket (404 NoSuchBucket)",
        "301, '', wrong region (301)",
        "503, :SlowDown, the store is overloaded (503 SlowDown)",
        "400, :InvalidArgument, the store refused the request (400 InvalidArgument)"
    })
    void anAnswerOfTheStoreComesFirst(int status, String code, String cause) {
        assertThat(StoreFailures.describe(answer(status, code)).orElseThrow())
                .startsWith(cause + ". " + PLACE + ". ")
                .doesNotContain("Exception")
                .hasSizeLessThan(160);
    }

    @Test
    void aMissingConnectionComesFirst() {
        String connect = "Connect to 127.0.0.1:9 [/127.0.0.1] failed";

        assertThat(unsent(connect, new ConnectException("Connection refused")))
                .isEqualTo("no connection to 127.0.0.1:9 (Connection refused). " + PLACE + ". Check the endpoint");
        assertThat(unsent(connect, new SocketTimeoutException("Connect timed out")))
                .startsWith("no connection to 127.0.0.1:9 (Connect timed out). ");
        assertThat(unsent("", new UnknownHostException("s3.invalid: Name or service not known")))
                .startsWith("unknown host s3.invalid. ");
        assertThat(unsent("", new SSLException("Unsupported or unrecognized SSL message")))
                .startsWith("no TLS connection (Unsupported or unrecognized SSL message). ");
    }

    @Test
    void keepsWhatIsKnownOfACommit() {
        Throwable failure = new DeltaLogException("Version 3 may have been committed", answer(403, ""));

        assertThat(StoreFailures.describe(failure).orElseThrow())
                .startsWith("access denied (403). Version 3 may have been committed. ");
    }

    @Test
    void leavesOtherFailuresAlone() {
        assertThat(StoreFailures.describe(new StorageException(PLACE, new AccessDeniedException("/t"))))
                .isEmpty();
        assertThat(StoreFailures.describe(answer(412, ":PreconditionFailed"))).isEmpty();
    }

    private static StorageException answer(int status, String code) {
        return new StorageException(
                PLACE,
                new IOException("listObjects() on s3://lake/t/_delta_log: S3Exception: No. (Service: S3, Status Code: "
                        + status + ", Request ID: 1) (SDK Attempt Count: 1)" + code));
    }

    private static String unsent(String detail, IOException root) {
        IOException wrapped = new IOException("SdkClientException: Unable to execute HTTP request: " + detail, root);
        return StoreFailures.describe(new StorageException(PLACE, wrapped)).orElseThrow();
    }
}
