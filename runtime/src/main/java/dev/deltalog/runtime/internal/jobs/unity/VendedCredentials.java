package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.RenewingConfiguration;
import dev.deltalog.runtime.internal.jobs.unity.messages.CredentialsResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.StorageCredential;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A table's temporary storage credentials. They allow only reading until something writes, and are renewed on use. */
public final class VendedCredentials implements RenewingConfiguration.Credentials {
    private static final Duration MARGIN = Duration.ofMinutes(5);
    private static final Duration SHORTEST_USE = Duration.ofSeconds(1);

    /** The request that gives credentials. */
    @FunctionalInterface
    public interface Vendor {
        CredentialsResponse ask(boolean toWrite) throws IOException;
    }

    private final Cloud cloud;
    private final Path location;
    private final Vendor vendor;
    private final Clock clock;
    private StringMap settings = StringMap.of();
    private boolean writable;
    private Instant expiry = Instant.MIN;
    private Instant renewal = Instant.MIN;

    private VendedCredentials(Cloud cloud, Path location, Vendor vendor, Clock clock) {
        this.cloud = cloud;
        this.location = location;
        this.vendor = vendor;
        this.clock = clock;
    }

    /** Empty for a store that the catalog has no credentials for, such as a disk or HDFS. */
    public static Optional<VendedCredentials> of(Path location, Vendor vendor, Clock clock) {
        return Cloud.of(location.toUri()).map(cloud -> new VendedCredentials(cloud, location, vendor, clock));
    }

    /** Fails if the connector would send these credentials in the clear. */
    public void checkEncrypted(Configuration base) {
        PlainHttp.refuse(cloud.endpoint(location.toUri(), base), "the catalog's storage credentials");
    }

    /** A copy of the caller's settings, with these credentials. */
    public Configuration addTo(Configuration base, boolean toWrite) {
        Configuration configuration = new RenewingConfiguration(base, this, toWrite);
        cloud.defaults().forEach(configuration::setIfUnset);
        return configuration;
    }

    @Override
    public synchronized StringMap settings(boolean toWrite) {
        boolean suffices = writable || !toWrite;
        if (!suffices || !clock.instant().isBefore(renewal)) {
            try {
                renew(writable || toWrite);
            } catch (StorageException e) {
                if (!suffices || !clock.instant().isBefore(expiry)) {
                    throw e;
                }
                Log.of(VendedCredentials.class)
                        .warn("Could not renew the credentials of {}, which last until {}", location, expiry, e);
            }
            renewal = nextRenewal();
        }
        return settings;
    }

    private void renew(boolean toWrite) {
        StorageCredential credential;
        try {
            credential = vendor.ask(toWrite).getStorageCredentials().stream()
                    .filter(candidate -> asDirectory(location).startsWith(asDirectory(new Path(candidate.getPrefix()))))
                    .max(Comparator.comparingInt(
                            candidate -> candidate.getPrefix().length()))
                    .orElseThrow(() -> new DeltaLogException("None of the catalog's credentials is for " + location));
        } catch (IOException e) {
            throw IoFailures.cannot("get credentials for " + location, e);
        }
        settings = cloud.settings(location.toUri(), credential);
        writable = toWrite;
        expiry = credential.getExpirationTimeMs().map(Instant::ofEpochMilli).orElse(Instant.MAX);
    }

    /** Shortly before the expiry, or halfway there if that is later. */
    private Instant nextRenewal() {
        Instant now = clock.instant();
        Instant halfway = now.plus(Duration.between(now, expiry).dividedBy(2));
        return Collections.max(List.of(expiry.minus(MARGIN), halfway, now.plus(SHORTEST_USE)));
    }

    /** Without the scheme, which has two spellings on S3 and on Azure. */
    private static String asDirectory(Path path) {
        URI uri = path.toUri();
        return (uri.getAuthority() + uri.getPath()).replaceFirst("/?$", "/");
    }
}
