package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.unity.UnityCatalog;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a table's argument a name in a catalog. The token is never an argument, which others could see. */
final class CatalogOptions {
    private static final String TOKEN_VARIABLE = "DELTALOG_CATALOG_TOKEN";
    private static final int LONGEST_TOKEN = 1 << 16;

    @Option(
            names = "--catalog",
            order = 90,
            paramLabel = "URL",
            description = "A Unity Catalog server. TABLE is then catalog.schema.table, and the token is $"
                    + TOKEN_VARIABLE + ".")
    @Nullable
    String url;

    @Option(
            names = "--token-file",
            order = 91,
            paramLabel = "FILE",
            description = "Read the catalog's token from this file.")
    @Nullable
    File tokenFile;

    @Option(
            names = "--own-credentials",
            order = 92,
            description = "Reach the store with your own credentials, not the catalog's.")
    boolean ownCredentials;

    @Option(
            names = "--allow-http",
            order = 93,
            description = "Let the token and credentials travel unencrypted, to other machines too.")
    boolean allowHttp;

    private @Nullable UnityCatalog catalog;

    boolean isGiven() {
        return url != null;
    }

    boolean lacksUrl() {
        return url == null && (tokenFile != null || ownCredentials || allowHttp);
    }

    UnityCatalog connect(Configuration configuration) {
        if (catalog == null) {
            UnityCatalog server =
                    UnityCatalog.at(configuration, Objects.requireNonNull(url)).withTokenSupplier(tokens());
            server = allowHttp ? server.withPlainHttp() : server;
            catalog = ownCredentials ? server.withOwnCredentials() : server;
        }
        return catalog;
    }

    private Supplier<String> tokens() {
        File file = tokenFile;
        if (file == null) {
            return () -> Objects.requireNonNullElse(System.getenv(TOKEN_VARIABLE), "");
        }
        // A pipe can be read only once. A plain file is read each time, as its owner may put a fresh token there.
        String first = read(file);
        return file.isFile() ? () -> read(file) : () -> first;
    }

    /** The messages do not name the file, in case the token was given in its place. */
    private static String read(File file) {
        byte[] bytes;
        try (InputStream in = new FileInputStream(file)) {
            bytes = in.readNBytes(LONGEST_TOKEN + 1);
        } catch (IOException e) {
            throw new DeltaLogException(
                    file.exists() ? "cannot read the file of --token-file" : "the file of --token-file does not exist");
        }
        // Windows PowerShell writes UTF-16, after a byte order mark.
        boolean isUtf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        String token = new String(bytes, isUtf16 ? UTF_16 : UTF_8);
        if (bytes.length > LONGEST_TOKEN || token.replace("\uFEFF", "").isBlank()) {
            throw new DeltaLogException(
                    "the file of --token-file is " + (bytes.length > LONGEST_TOKEN ? "too long for a token" : "empty"));
        }
        return token;
    }
}
