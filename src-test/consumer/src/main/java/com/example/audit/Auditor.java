package com.example.audit;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Follows a table's changes from where it last stopped, and commits its new position to the same table. */
public final class Auditor {
    private static final String DOMAIN = "com.example.audit";
    private static final AuditState START =
            AuditState.builder().nextVersion(0).filesAdded(0).build();

    private Auditor() {}

    /** Audits the table at {@code args[0]}, and prints the state that it stored. */
    public static void main(String[] args) {
        System.out.println(AuditStateJson.toJson(audit(DeltaLog.forTable(new Configuration(), args[0]))));
    }

    /** Reads the commits since the stored state, and stores the new one. */
    public static AuditState audit(DeltaLog log) {
        Snapshot snapshot = log.snapshot();
        DomainMetadata stored = snapshot.getDomainMetadata().get(DOMAIN);
        AuditState state = stored == null ? START : AuditStateJson.fromJson(stored.getConfiguration());

        try (Stream<Commit> commits = log.changes(state.getNextVersion(), snapshot.getVersion())) {
            for (Commit commit : commits.toList()) {
                state = after(state, commit);
            }
        }

        snapshot.newTransaction()
                .addFeature("domainMetadata")
                .setDomainMetadata(DOMAIN, AuditStateJson.toJson(state))
                .commit("AUDIT");
        return state;
    }

    private static AuditState after(AuditState state, Commit commit) {
        long added =
                commit.getActions().stream().filter(AddFile.class::isInstance).count();
        return state.withNextVersion(commit.getVersion() + 1)
                .withFilesAdded(state.getFilesAdded() + added)
                .withLastOperation(
                        commit.getCommitInfo().flatMap(CommitInfo::getOperation).or(state::getLastOperation));
    }
}
