package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.runtime.maintenance.HealthReport;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code describe}. */
@Value.Immutable
@WireType
public interface DescribeLineSchema {
    String getLocation();

    long getVersion();

    Optional<String> getTimestamp();

    Protocol getProtocol();

    Metadata getMetadata();

    List<String> getSupportedFeatures();

    Optional<List<String>> getActiveFeatures();

    List<String> getUnknownFeatures();

    List<SetTransaction> getTransactions();

    List<DomainMetadata> getDomains();

    Optional<Long> getNumFiles();

    Optional<Long> getSizeInBytes();

    Optional<HealthReport> getHealth();

    Optional<String> getFilesUnavailable();
}
