package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.runtime.DriftKind;
import java.util.Map;
import java.util.Optional;

/** A field, action or table feature that the model does not know. For a feature, the declaration is empty. */
public record Finding(DriftKind kind, String name, long count, long firstVersion, Optional<Declaration> declaration) {
    public record Declaration(
            String type, String schemaName, Optional<String> accessor, Map<String, String> newSchemas) {}
}
