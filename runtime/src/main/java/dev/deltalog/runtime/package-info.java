/**
 * Opens, reads and commits to Delta tables. Start at {@link dev.deltalog.runtime.DeltaLog#forTable}.
 *
 * <table>
 * <caption>The types of this package, by job</caption>
 * <tr><th scope="row">Open a table</th><td>
 *   {@link dev.deltalog.runtime.DeltaLog},
 *   {@link dev.deltalog.runtime.DeltaLogOptions},
 *   {@link dev.deltalog.runtime.DeltaTableUtils},
 *   {@link dev.deltalog.runtime.CatalogTable}
 * </td></tr>
 * <tr><th scope="row">Read one version</th><td>
 *   {@link dev.deltalog.runtime.Snapshot},
 *   {@link dev.deltalog.runtime.TableProperties},
 *   {@link dev.deltalog.runtime.TableFeatures}
 * </td></tr>
 * <tr><th scope="row">Find files</th><td>
 *   {@link dev.deltalog.runtime.Scan},
 *   {@link dev.deltalog.runtime.PartitionSummary},
 *   {@link dev.deltalog.runtime.ScanSplit}
 * </td></tr>
 * <tr><th scope="row">Understand or describe a file</th><td>
 *   {@link dev.deltalog.runtime.FileLocations},
 *   {@link dev.deltalog.runtime.FileStatistics},
 *   {@link dev.deltalog.runtime.PartitionValues},
 *   {@link dev.deltalog.runtime.DeletionVectors},
 *   {@link dev.deltalog.runtime.RowIndexes}
 * </td></tr>
 * <tr><th scope="row">Travel in time, and read history</th><td>
 *   {@link dev.deltalog.runtime.Commit},
 *   {@link dev.deltalog.runtime.DeltaTimeTravelSpec},
 *   {@link dev.deltalog.runtime.TimeTravelPath},
 *   {@link dev.deltalog.runtime.ResolvedVersion}
 * </td></tr>
 * <tr><th scope="row">Commit</th><td>
 *   {@link dev.deltalog.runtime.Transaction},
 *   {@link dev.deltalog.runtime.CommitResult},
 *   {@link dev.deltalog.runtime.IsolationLevel}
 * </td></tr>
 * <tr><th scope="row">Keep the log short</th><td>
 *   {@link dev.deltalog.runtime.CheckpointResult},
 *   {@link dev.deltalog.runtime.CleanupResult},
 *   {@link dev.deltalog.runtime.LogCleanup}
 * </td></tr>
 * <tr><th scope="row">Inspect a log</th><td>
 *   {@link dev.deltalog.runtime.LogVerification},
 *   {@link dev.deltalog.runtime.LogProblem},
 *   {@link dev.deltalog.runtime.LogProblemKind},
 *   {@link dev.deltalog.runtime.LogFileActions},
 *   {@link dev.deltalog.runtime.Drift},
 *   {@link dev.deltalog.runtime.DriftKind}
 * </td></tr>
 * <tr><th scope="row">Plug in a store or a catalog</th><td>
 *   {@link dev.deltalog.runtime.AtomicStore},
 *   {@link dev.deltalog.runtime.CommitCatalog},
 *   {@link dev.deltalog.runtime.CommitProposal},
 *   {@link dev.deltalog.runtime.MaintenanceKind},
 *   {@link dev.deltalog.runtime.RatifiedCommits}
 * </td></tr>
 * <tr><th scope="row">Handle a failure of any call</th><td>
 *   {@link dev.deltalog.runtime.TableNotFoundException},
 *   {@link dev.deltalog.runtime.VersionNotFoundException},
 *   {@link dev.deltalog.runtime.CorruptLogException},
 *   {@link dev.deltalog.runtime.StorageException},
 *   {@link dev.deltalog.runtime.UnsupportedTableException}
 * </td></tr>
 * <tr><th scope="row">Handle a failure of a commit</th><td>
 *   {@link dev.deltalog.runtime.InvalidCommitException},
 *   {@link dev.deltalog.runtime.CommitOutcomeUnknownException},
 *   {@link dev.deltalog.runtime.CommitBacklogException},
 *   {@link dev.deltalog.runtime.ConcurrentCommitException},
 *   {@link dev.deltalog.runtime.ConcurrentAppendException},
 *   {@link dev.deltalog.runtime.ConcurrentDeleteReadException},
 *   {@link dev.deltalog.runtime.ConcurrentDeleteDeleteException},
 *   {@link dev.deltalog.runtime.ConcurrentTransactionException},
 *   {@link dev.deltalog.runtime.MetadataChangedException},
 *   {@link dev.deltalog.runtime.ProtocolChangedException},
 *   {@link dev.deltalog.runtime.RetriesExhaustedException}
 * </td></tr>
 * </table>
 */
@NullMarked
@CodecPackage("dev.deltalog.runtime.internal.wire")
package dev.deltalog.runtime;

import dev.deltalog.generator.CodecPackage;
import org.jspecify.annotations.NullMarked;
