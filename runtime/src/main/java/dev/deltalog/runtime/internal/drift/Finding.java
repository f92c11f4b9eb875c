package dev.deltalog.runtime.internal.drift;

import dev.deltalog.runtime.DriftKind;
import java.util.Map;
import java.util.Optional;

/** One unknown name. A feature has no declaration. */
public record Finding(DriftKind kind, String name, long count, long firstVersion, Optional<Declaration> declaration) {
    public record Declaration(
            String type, String schemaName, Optional<String> accessor, Map<String, String> newSchemas) {}
}
