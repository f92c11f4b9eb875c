package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.unity.StagedTable;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.runtime.unity.UnityTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Implements {@link UnityCatalog} on the Delta API of the catalog. */
public final class UnityCatalogImpl extends UnityCatalog {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Endpoint endpoint;

    private final TableAccess.Settings settings;

    private UnityCatalogImpl(Endpoint endpoint, TableAccess.Settings settings) {
        this.endpoint = endpoint;
        this.settings = settings;
    }

    public static UnityCatalog at(Configuration configuration, String url) {
        return new UnityCatalogImpl(
                Endpoint.at(url, TIMEOUT),
                new TableAccess.Settings(
                        Objects.requireNonNull(configuration, "configuration"), DeltaLogOptions.defaults(), true));
    }

    @Override
    public UnityCatalog withTokenSupplier(Supplier<String> tokens) {
        return new UnityCatalogImpl(endpoint.withTokens(Objects.requireNonNull(tokens, "tokens")), settings);
    }

    @Override
    public UnityCatalog withTimeout(Duration timeout) {
        if (timeout.toMillis() < 1) {
            throw new DeltaLogException("the timeout must be at least a millisecond, but is " + timeout);
        }
        return new UnityCatalogImpl(endpoint.withTimeout(timeout), settings);
    }

    @Override
    public UnityCatalog withLogOptions(DeltaLogOptions options) {
        if (options.getCatalog().isPresent()) {
            throw new DeltaLogException("the options of a table in Unity Catalog cannot name another catalog");
        }
        return new UnityCatalogImpl(
                endpoint, new TableAccess.Settings(settings.configuration(), options, settings.vended()));
    }

    @Override
    public UnityCatalog withOwnCredentials() {
        return new UnityCatalogImpl(
                endpoint, new TableAccess.Settings(settings.configuration(), settings.options(), false));
    }

    @Override
    public UnityCatalog withPlainHttp() {
        return new UnityCatalogImpl(endpoint.withPlainHttp(), settings);
    }

    @Override
    public UnityTable table(String name) {
        TableApi api = new TableApi(endpoint, TableName.parse(name));
        try {
            return new UnityTableImpl(api, api.load().getMetadata(), settings);
        } catch (IOException e) {
            throw IoFailures.cannot("look up " + api.name(), e);
        }
    }

    @Override
    public List<String> tableNames(String schema) {
        return SchemaListing.deltaTables(endpoint, schema);
    }

    @Override
    public StagedTable stageTable(String name) {
        TableApi api = new TableApi(endpoint, TableName.parse(name));
        try {
            return new StagedTableImpl(api, api.stage(), settings);
        } catch (IOException e) {
            throw IoFailures.cannot("create " + api.name(), e);
        }
    }

    @Override
    public String toString() {
        return "UnityCatalog{" + endpoint + "}";
    }
}
