package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.JavaSerialization;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Some of a {@link Scan}'s files. A split can be read by itself, in any JVM with the same version of this library. It
 * carries no settings and no credentials.
 */
@DefaultSerializer(KryoValues.class)
public abstract class ScanSplit implements Serializable {
    /** Only the library implements this class. */
    protected ScanSplit() {}

    /** JSON may come from anywhere, so it can name only the classes that a split holds. */
    private static final ObjectInputFilter PARTS = ObjectInputFilter.Config.createFilter(
            "dev.deltalog.**;java.lang.*;java.math.*;java.time.*;java.util.*;java.net.URI;org.apache.hadoop.fs.Path;!*");

    /** Reads this split's files on the calling thread. Close the stream unless you read it to its end. */
    public abstract Stream<AddFile> files(Configuration configuration);

    /** The same, with a report to the listener when the stream ends. A split carries no listener of its own. */
    public abstract Stream<AddFile> files(Configuration configuration, DeltaLogListener listener);

    @JsonValue
    byte[] wire() {
        return JavaSerialization.write(this);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static ScanSplit fromWire(byte[] bytes) {
        return JavaSerialization.read(bytes, ScanSplit.class, PARTS);
    }
}
