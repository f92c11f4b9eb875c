package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the {@link Verifier} found.
 *
 * @param rebuildable the versions that the files without a problem lead to
 * @param signsOfCutCommits why the commits themselves may be wrong, in sentences
 * @param irreplaceable the files that the replay needed, whatever their problems
 * @param newestMetadata as the replay left it, if that reached the end
 */
public record LogFindings(
        TableContext table,
        LogListing listing,
        List<LogProblem> problems,
        Set<Long> rebuildable,
        List<String> signsOfCutCommits,
        Set<String> irreplaceable,
        Optional<Metadata> newestMetadata) {

    /** The names of the files that have a problem, and that the replay did without. */
    public Set<String> damagedFiles() {
        return problems.stream()
                .map(LogProblem::getFileName)
                .filter(name -> !irreplaceable.contains(name))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The log without its damaged files. */
    public LogListing soundFiles() {
        return listing.without(damagedFiles());
    }

    /** One of the rebuildable versions, from the sound files alone. */
    public TableState stateAt(long version) {
        return TableState.of(table, Segments.build(table, soundFiles(), version, UnusableFiles.NONE))
                .fromLogAlone();
    }

    /** The newest version, unless the damage leaves open what it holds. A later checksum shows that a commit is lost. */
    public Optional<TableState> newestState() {
        long newest = listing.latestVersion();
        boolean isKnown = signsOfCutCommits.isEmpty()
                && rebuildable.contains(newest)
                && listing.checksums().higherKey(newest) == null;
        return isKnown ? Optional.of(stateAt(newest)) : Optional.empty();
    }
}
