package dev.deltalog.runtime.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.internal.jobs.unity.UnityCatalogImpl;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * A Unity Catalog server, reached through its Delta API. It is immutable and thread-safe, and needs no closing: each
 * {@code with} method returns a copy that shares its connections.
 *
 * <p>A server that cannot be reached gives a {@link dev.deltalog.runtime.StorageException}, after a few tries. One that
 * refuses a request gives a {@link DeltaLogException} with its reason. No message holds the token, and no redirect is followed.
 *
 * <p>Pauses between tries grow, and follow a {@code Retry-After} of up to 30 seconds. When the server has too many unpublished
 * commits, the client publishes them and commits again. A commit without a clear answer looks for itself in the table, and throws
 * {@code CommitOutcomeUnknownException} if it cannot tell. The server's certificate must be in the JVM's trust store.
 */
public abstract class UnityCatalog {
    /** Only the library implements this class. */
    protected UnityCatalog() {}

    /**
     * The server at a URL such as {@code https://unity.example.com}. Nothing is sent yet.
     *
     * @param configuration the settings of the tables' stores. It is not changed.
     */
    public static UnityCatalog at(Configuration configuration, String url) {
        return UnityCatalogImpl.at(configuration, url);
    }

    /** Sends this bearer token with every request. Blanks and quotes around it are ignored. */
    public UnityCatalog withToken(String token) {
        Objects.requireNonNull(token, "token");
        return withTokenSupplier(() -> token);
    }

    /** Like {@link #withToken}, for a token that changes. The supplier is asked before each request, from any thread. */
    public abstract UnityCatalog withTokenSupplier(Supplier<String> tokens);

    /** Sets how long one try of a request may take. The default is 30 seconds. */
    public abstract UnityCatalog withTimeout(Duration timeout);

    /** Opens the tables' logs with these options. They must not name a catalog, as that is this one. */
    public abstract UnityCatalog withLogOptions(DeltaLogOptions options);

    /** Reaches the stores with the configuration's own credentials, and asks the catalog for none. */
    public abstract UnityCatalog withOwnCredentials();

    /**
     * Lets the token and storage credentials travel over {@code http://}, to the catalog and to the store, where others on the network
     * can read them. Without this, only the loopback address may be reached so.
     */
    public abstract UnityCatalog withPlainHttp();

    /**
     * Looks up a managed or an external table.
     *
     * @param name {@code catalog.schema.table}. A part may be in back quotes.
     * @throws dev.deltalog.runtime.TableNotFoundException if there is no such table
     */
    public abstract UnityTable table(String name);

    /**
     * The full names of a schema's Delta tables, in order.
     *
     * @param schema {@code catalog.schema}
     */
    public abstract List<String> tableNames(String schema);

    /**
     * Gets a location for a new managed table. The name is taken only when {@link StagedTable#create} commits.
     *
     * @throws DeltaLogException if the name is taken, or its schema does not exist
     */
    public abstract StagedTable stageTable(String name);
}
