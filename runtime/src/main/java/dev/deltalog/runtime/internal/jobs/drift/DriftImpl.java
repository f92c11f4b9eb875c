package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.DriftKind;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The public face of a finding. */
public final class DriftImpl extends Drift {
    private final Finding finding;

    private DriftImpl(Finding finding) {
        this.finding = finding;
    }

    public static List<Drift> find(DeltaLog log) {
        return DriftScanner.scan(DeltaLogImpl.tableOf(log)).stream()
                .<Drift>map(DriftImpl::new)
                .toList();
    }

    @Override
    public DriftKind getKind() {
        return finding.kind();
    }

    @Override
    public String getName() {
        return finding.name();
    }

    @Override
    public long getCount() {
        return finding.count();
    }

    @Override
    public long getFirstVersion() {
        return finding.firstVersion();
    }

    @Override
    public Optional<String> getType() {
        return finding.declaration().map(Finding.Declaration::type);
    }

    @Override
    public Optional<String> getSchemaName() {
        return finding.declaration().map(Finding.Declaration::schemaName);
    }

    @Override
    public Optional<String> getAccessor() {
        return finding.declaration().flatMap(Finding.Declaration::accessor);
    }

    @Override
    public Map<String, String> getNewSchemas() {
        return finding.declaration().map(Finding.Declaration::newSchemas).orElse(Map.of());
    }

    @Override
    public String toString() {
        return getKind() + " " + getName();
    }
}
