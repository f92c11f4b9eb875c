package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.internal.text.Texts;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The way to one table's files: its location, and the credentials that open it. */
final class TableAccess {
    /** What the caller chose for all tables. */
    record Settings(Configuration configuration, DeltaLogOptions options, boolean vended) {}

    private final Settings settings;
    private final boolean allowsPlainHttp;
    private final Path location;
    private final Optional<VendedCredentials> credentials;

    TableAccess(Settings settings, Endpoint catalog, String location, VendedCredentials.Vendor vendor) {
        this.settings = settings;
        this.allowsPlainHttp = catalog.allowsPlainHttp();
        try {
            // As in Spark and Kernel, the text is the path itself, and is not unescaped.
            this.location = new Path(location);
        } catch (IllegalArgumentException e) {
            throw new DeltaLogException(
                    "The catalog gave the location " + Texts.quote(location) + ", which is no path", e);
        }
        this.credentials = settings.vended()
                ? VendedCredentials.of(this.location, vendor, settings.options().getClock())
                : Optional.empty();
    }

    Path location() {
        return location;
    }

    Instant now() {
        return settings.options().getClock().instant();
    }

    Configuration configuration(boolean toWrite) {
        if (!allowsPlainHttp) {
            credentials.ifPresent(vended -> vended.checkEncrypted(settings.configuration()));
        }
        return credentials
                .map(vended -> vended.addTo(settings.configuration(), toWrite))
                .orElseGet(() -> new Configuration(settings.configuration()));
    }

    DeltaLog open(Optional<ManagedCommits> commits, boolean toWrite) {
        DeltaLogOptions options = commits.map(settings.options()::withCatalog).orElse(settings.options());
        return DeltaLog.forTable(configuration(toWrite), location, options);
    }
}
