package com.example.audit;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.Extensible;
import java.util.Optional;
import org.immutables.value.Value;

/** How far the auditor has come. It is stored in the table, as the configuration of a domain. */
@Value.Immutable
@WireType
@AuditStateJson.Binding
public interface AuditStateSchema extends Extensible {
    /** The first version that has not been audited. */
    long getNextVersion();

    /** How many files the audited commits added. */
    long getFilesAdded();

    /** The operation of the last audited commit that named one. */
    Optional<String> getLastOperation();
}
