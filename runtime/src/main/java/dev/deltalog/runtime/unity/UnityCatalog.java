package dev.deltalog.runtime.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.unity.Endpoint;
import dev.deltalog.runtime.internal.unity.TableApi;
import dev.deltalog.runtime.internal.unity.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * A Unity Catalog server, reached through its Delta API. It is immutable and thread-safe, and needs no closing: each
 * {@code with} method returns a copy that shares its connections.
 *
 * <p>A server that cannot be reached gives a {@link dev.deltalog.runtime.StorageException}, after a few tries. One that
 * refuses a request gives a {@link DeltaLogException} with its reason. No message holds the token, and no redirect is followed.
 */
public final class UnityCatalog {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Endpoint endpoint;
    private final TableAccess.Settings settings;

    private UnityCatalog(Endpoint endpoint, TableAccess.Settings settings) {
        this.endpoint = endpoint;
        this.settings = settings;
    }

    /**
     * The server at a URL such as {@code https://unity.example.com}. Nothing is sent yet.
     *
     * @param configuration the settings of the tables' stores. It is not changed.
     */
    public static UnityCatalog at(Configuration configuration, String url) {
        return new UnityCatalog(
                Endpoint.at(url, TIMEOUT),
                new TableAccess.Settings(
                        Objects.requireNonNull(configuration, "configuration"), DeltaLogOptions.defaults(), true));
    }

    /** Sends this bearer token with every request. Blanks and quotes around it are ignored. */
    public UnityCatalog withToken(String token) {
        Objects.requireNonNull(token, "token");
        return withTokenSupplier(() -> token);
    }

    /** Like {@link #withToken}, for a token that changes. The supplier is asked before each request, from any thread. */
    public UnityCatalog withTokenSupplier(Supplier<String> tokens) {
        return new UnityCatalog(endpoint.withTokens(Objects.requireNonNull(tokens, "tokens")), settings);
    }

    /** Sets how long one try of a request may take. The default is 30 seconds. */
    public UnityCatalog withTimeout(Duration timeout) {
        if (timeout.toMillis() < 1) {
            throw new DeltaLogException("the timeout must be at least a millisecond, but is " + timeout);
        }
        return new UnityCatalog(endpoint.withTimeout(timeout), settings);
    }

    /** Opens the tables' logs with these options. They must not name a catalog, as that is this one. */
    public UnityCatalog withLogOptions(DeltaLogOptions options) {
        if (options.getCatalog().isPresent()) {
            throw new DeltaLogException("the options of a table in Unity Catalog cannot name another catalog");
        }
        return new UnityCatalog(
                endpoint, new TableAccess.Settings(settings.configuration(), options, settings.vended()));
    }

    /** Reaches the stores with the configuration's own credentials, and asks the catalog for none. */
    public UnityCatalog withOwnCredentials() {
        return new UnityCatalog(
                endpoint, new TableAccess.Settings(settings.configuration(), settings.options(), false));
    }

    /**
     * Lets the token and storage credentials travel over {@code http://}, to the catalog and to the store, where others on the network
     * can read them. Without this, only the loopback address may be reached so.
     */
    public UnityCatalog withPlainHttp() {
        return new UnityCatalog(endpoint.withPlainHttp(), settings);
    }

    /**
     * Looks up a managed or an external table.
     *
     * @param name {@code catalog.schema.table}. A part may be in back quotes.
     * @throws dev.deltalog.runtime.TableNotFoundException if there is no such table
     */
    public UnityTable table(String name) {
        TableApi api = new TableApi(endpoint, TableName.parse(name));
        try {
            return new UnityTable(api, api.load().getMetadata(), settings);
        } catch (IOException e) {
            throw IoFailures.cannot("look up " + api.name(), e);
        }
    }

    /**
     * Gets a location for a new managed table. The name is taken only when {@link StagedTable#create} commits.
     *
     * @throws DeltaLogException if the name is taken, or its schema does not exist
     */
    public StagedTable stageTable(String name) {
        TableApi api = new TableApi(endpoint, TableName.parse(name));
        try {
            return new StagedTable(api, api.stage(), settings);
        } catch (IOException e) {
            throw IoFailures.cannot("create " + api.name(), e);
        }
    }

    @Override
    public String toString() {
        return "UnityCatalog{" + endpoint + "}";
    }
}
