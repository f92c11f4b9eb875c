package dev.deltalog.runtime.internal.io;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Publishes through S3A, which sends a put with {@code If-None-Match: *} when the stream is closed. */
record S3Publisher(FileSystem fileSystem) implements Publisher {
    private static final String CONDITIONAL = "fs.option.create.conditional.overwrite";

    /** Noted in the client's own copy of the settings, so that each client asks once. */
    private static final String CONDITION_IS_OBEYED = "deltalog.client.condition.obeyed";

    private static final int MAX_PUTS = 10;
    private static final Backoff BACKOFF = new Backoff(100, 2_000);

    /** S3A allocates a whole part for the smallest file, so its default of 64 MiB is too large. */
    static final int PART_BYTES = 8 << 20;

    private static final int MAX_PARTS_HELD = PARTS_IN_FLIGHT + 1;

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        if (!fileSystem.hasPathCapability(file, CONDITIONAL)) {
            throw new DeltaLogException("Cannot write " + file + " safely: this S3 client has no conditional create."
                    + " Use hadoop-aws 3.4.2 or newer with fs.s3a.create.conditional.enabled=true,"
                    + " or give DeltaLogOptions an AtomicStore");
        }
        if (!isAmazon() && !fileSystem.getConf().getBoolean(CONDITION_IS_OBEYED, false)) {
            checkConditionIsObeyed(file);
        }
        return putOnCondition(file, content);
    }

    private boolean isAmazon() {
        String endpoint = fileSystem.getConf().getTrimmed("fs.s3a.endpoint", "");
        return endpoint.isEmpty()
                ? System.getenv().keySet().stream().noneMatch(name -> name.startsWith("AWS_ENDPOINT_URL"))
                : endpoint.matches("[^?#@]*\\.amazonaws\\.com(\\.cn)?/?");
    }

    /** Some stores that imitate S3 ignore the header, and would let one commit replace another. */
    private void checkConditionIsObeyed(Path file) throws IOException {
        Path probe = Publisher.temporaryFor(new Path(file.getParent(), "probe"));
        putOnCondition(probe, out -> {});
        boolean isReplaced = putOnCondition(probe, out -> {});
        try {
            fileSystem.delete(probe, false);
        } catch (IOException e) {
            // A writer needs no right to delete.  The file is empty and hidden.
        }
        if (isReplaced) {
            throw new DeltaLogException(
                    "Cannot write " + file + " safely: the store ignores If-None-Match, so commits could be lost."
                            + " Upgrade the store, or give DeltaLogOptions an AtomicStore");
        }
        fileSystem.getConf().setBoolean(CONDITION_IS_OBEYED, true);
    }

    private boolean putOnCondition(Path file, Content content) throws IOException {
        try {
            // Use must(), because a client that lacks the option would ignore opt().
            put(create(file).must(CONDITIONAL, true), content);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            if (Connectors.hasStatus(e, HTTP_PRECON_FAILED)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        put(create(file), content);
    }

    private FSDataOutputStreamBuilder<?, ?> create(Path file) {
        FSDataOutputStreamBuilder<?, ?> builder = fileSystem.createFile(file);
        // Skips the listing that would check for a directory of the same name.
        return builder.overwrite(true).recursive().opt("fs.s3a.create.performance", true);
    }

    /** Status 409 says that another request for the key was under way, and to try again. S3A does not. */
    private static void put(FSDataOutputStreamBuilder<?, ?> file, Content content) throws IOException {
        try (Spool spool = Spool.of(content)) {
            for (int puts = 1; ; puts++) {
                try {
                    uploadInTurn(file, spool);
                    return;
                } catch (IOException e) {
                    if (puts == MAX_PUTS || !Connectors.hasStatus(e, HTTP_CONFLICT)) {
                        throw e;
                    }
                }
                BACKOFF.pause(puts);
            }
        }
    }

    /** Even an empty file takes a whole part in the heap, so many small puts at once must take turns. */
    private static void uploadInTurn(FSDataOutputStreamBuilder<?, ?> file, Spool spool) throws IOException {
        int parts = (int) Math.min(MAX_PARTS_HELD, 1 + spool.size() / PART_BYTES);
        MemoryBudget budget = spool.budget();
        int reserved;
        try {
            reserved = budget.reserveUpload((long) parts * PART_BYTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for other puts to end");
        }
        try {
            upload(file.build(), spool);
        } finally {
            budget.releaseUpload(reserved);
        }
    }

    private static void upload(FSDataOutputStream out, Content content) throws IOException {
        boolean complete = false;
        try {
            content.writeTo(out);
            complete = true;
        } finally {
            if (!complete) {
                out.abort(); // Closing would publish the part written so far.
            }
        }
        out.close();
    }
}
