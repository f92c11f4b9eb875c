import io.unitycatalog.server.UnityCatalogServer;
import io.unitycatalog.server.service.credential.CredentialContext;
import io.unitycatalog.server.service.credential.aws.AwsCredentialGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Starts Unity Catalog on the loopback address. The server's own main method also opens a port on every interface. */
public final class LoopbackServer {
    public static void main(String[] arguments) throws InterruptedException {
        UnityCatalogServer.builder()
                .port(Integer.parseInt(arguments[0]))
                .build()
                .start();
        System.out.println("The catalog is ready");
        Thread.currentThread().join();
    }

    /** Makes S3 keys without AWS. Each says what it allows, and lasts for an hour from the time in the tests' clock file. */
    public static final class Keys implements AwsCredentialGenerator {
        @Override
        public Credentials generate(CredentialContext context) {
            long expiry;
            try {
                expiry = Long.parseLong(Files.readString(Path.of("clock"))) + 3_600_000;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            boolean writes = context.getPrivileges().contains(CredentialContext.Privilege.UPDATE);
            return Credentials.builder()
                    .accessKeyId("key")
                    .secretAccessKey("secret-" + (writes ? "READ_WRITE" : "READ") + "-" + expiry)
                    .sessionToken("session")
                    .expiration(Instant.ofEpochMilli(expiry))
                    .build();
        }
    }
}
