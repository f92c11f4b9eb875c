package dev.deltalog.duckdb;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** A DuckDB of our own, in memory, that spills to a private folder and cannot download anything. */
record Database(DuckDBConnection connection, Scratch scratch, int threads, Semaphore turns) implements AutoCloseable {

    /** Each thread holds row groups of its own, which cannot be spilled. */
    private static final long MEMORY_PER_THREAD = 512L << 20;

    /** DuckDB keeps all its threads busy with this much Parquet, so such work runs alone. */
    private static final long LARGE_WORK = 32L << 20;

    /** For a job, whose rows need no order. */
    static Database forJob(long memoryLimit) {
        int threads = (int)
                Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), memoryLimit / MEMORY_PER_THREAD));
        return open(threads, Map.of("memory_limit", memoryLimit + "B", "preserve_insertion_order", "false"));
    }

    static Database open(int threads, Map<String, String> settings) {
        Scratch scratch = Scratch.create();
        Properties all = new Properties();
        all.putAll(settings);
        all.setProperty("threads", Integer.toString(threads));
        all.setProperty("temp_directory", scratch.folder().resolve("spill").toString());
        // The files are on local disk, which has a cache already.
        all.setProperty("enable_external_file_cache", "false");
        all.setProperty("autoinstall_known_extensions", "false");
        all.setProperty("autoload_known_extensions", "false");
        // No folder can be made below a file, so INSTALL fails before it connects.
        all.setProperty(
                "extension_directory",
                Path.of(System.getProperty("java.home"), "lib", "modules").toString());
        try {
            DuckDBConnection connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", all);
            new Workspace(connection)
                    .execute(
                            "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'; SET GLOBAL enable_geoparquet_conversion = false");
            return new Database(connection, scratch, threads, new Semaphore(threads, true));
        } catch (SQLException e) {
            scratch.close();
            throw DuckDbTables.explain(e);
        }
    }

    /** Works on so many bytes of files, on a connection of its own. Callers take turns, so that together they keep to the memory limit. */
    <T> T work(long bytes, Work<T> work) {
        int share = bytes < LARGE_WORK ? 1 : threads;
        turns.acquireUninterruptibly(share);
        try (DuckDBConnection own = connection.duplicate();
                Workspace workspace = new Workspace(own)) {
            return work.in(workspace);
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        } catch (IOException e) {
            throw new DeltaLogException("Cannot use a temporary file: " + e, e);
        } finally {
            turns.release(share);
        }
    }

    @Override
    public void close() {
        try (scratch) {
            connection.close();
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        }
    }

    @FunctionalInterface
    interface Work<T> {
        T in(Workspace workspace) throws SQLException, IOException;
    }
}
