package dev.deltalog.model;

import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.SingleActionJson;
import java.io.InputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Streams the actions of a commit, a compaction or a JSON checkpoint, one at a time.
 *
 * <p>Layout does not matter: line endings, a byte-order mark, blank lines and pretty printing all read the same.
 * Anything else that is wrong is a {@link DeltaLogException} that names the source, line and field; no line is skipped
 * and no value converted. One action may be up to 256 MiB long and 500 levels deep.
 *
 * <p>A null field is absent, but a null inside a map is kept. {@code stats} that are logged as an object read as their JSON text.
 * A repeated field, or two known actions in one object, are an error. As in Spark, {@code partitionValues},
 * {@code modificationTime} and {@code dataChange} may be absent, though a commit refuses such an action.
 */
public final class ActionReader implements Iterator<SingleAction>, AutoCloseable {
    private final JsonDocuments documents;
    private @Nullable SingleAction ahead;
    private @Nullable DeltaLogException failure;
    private int line;

    private ActionReader(JsonDocuments documents) {
        this.documents = documents;
    }

    /**
     * Reads from a stream of UTF-8, which is closed with the reader.
     *
     * @param source what error messages call the input, such as its file name
     */
    public static ActionReader of(InputStream bytes, String source) {
        return new ActionReader(JsonDocuments.open(bytes, source));
    }

    @Override
    public boolean hasNext() {
        if (failure != null) {
            // Going on would skip the damaged line.
            throw failure;
        }
        if (ahead == null) {
            try {
                ahead = documents.next(SingleActionJson.CODEC);
            } catch (DeltaLogException e) {
                failure = e;
                throw e;
            }
        }
        return ahead != null;
    }

    @Override
    public SingleAction next() {
        SingleAction action = hasNext() ? ahead : null;
        if (action == null) {
            throw new NoSuchElementException();
        }
        ahead = null;
        line = documents.line();
        return action;
    }

    /** The line, from 1, on which the action last returned by {@link #next} began. */
    public int line() {
        return line;
    }

    /** The remaining actions. Closing the stream closes this reader. */
    public Stream<SingleAction> stream() {
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED | Spliterator.NONNULL), false)
                .onClose(this::close);
    }

    @Override
    public void close() {
        documents.close();
    }
}
