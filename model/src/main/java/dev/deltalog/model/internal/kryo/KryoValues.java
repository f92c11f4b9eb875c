package dev.deltalog.model.internal.kryo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.JavaSerialization;
import dev.deltalog.model.internal.json.TextCodec;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The Kryo serializer of every value. Each class names it in {@code @DefaultSerializer}, an annotation that the JVM
 * drops where Kryo is absent. It calls only what Kryo 2.24, 4 and 5 have in common.
 *
 * <p>A value travels as its JSON, which is small and which later releases read. One that has no JSON, or that would
 * not come back equal from it, travels by Java serialization.
 */
public final class KryoValues extends Serializer<Object> {
    private static final byte JSON = 1;
    private static final byte JAVA = 2;
    private static final int READ_BYTES = 1 << 16;

    private final Class<?> type;
    private final @Nullable TextCodec<Object> codec;

    public KryoValues(Class<?> type) {
        this.type = type;
        this.codec = TextCodec.find(type).orElse(null);
        // Kryo's copy of an immutable value is the value itself.
        setImmutable(true);
    }

    @Override
    public void write(Kryo kryo, Output out, Object value) {
        String json = exactJson(value);
        byte[] bytes = json == null ? JavaSerialization.write(value) : json.getBytes(UTF_8);
        out.writeByte(json == null ? JAVA : JSON);
        out.writeInt(bytes.length);
        out.writeBytes(bytes);
    }

    @Override
    public Object read(Kryo kryo, Input in, Class<?> unused) {
        byte encoding = in.readByte();
        if (encoding == JSON && codec != null) {
            return codec.parse(new String(content(in), UTF_8), type.getSimpleName() + " JSON");
        }
        if (encoding == JAVA) {
            return JavaSerialization.read(content(in), type);
        }
        throw new DeltaLogException("cannot read a " + type.getName() + ": another Kryo serializer wrote these bytes");
    }

    /** Reads in pieces, so that a damaged length allocates no more than the input holds. */
    private byte[] content(Input in) {
        int length = in.readInt();
        if (length < 0) {
            throw new DeltaLogException("cannot read a " + type.getName() + ": its length is " + length);
        }
        if (length <= READ_BYTES) {
            return in.readBytes(length);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (bytes.size() < length) {
            bytes.writeBytes(in.readBytes(Math.min(READ_BYTES, length - bytes.size())));
        }
        return bytes.toByteArray();
    }

    /** JSON leaves out what is not on the wire, such as an ignored field, and has no NaN. */
    private @Nullable String exactJson(Object value) {
        if (codec == null) {
            return null;
        }
        try {
            String json = codec.format(value);
            return value.equals(codec.parse(json, "JSON")) ? json : null;
        } catch (DeltaLogException e) {
            return null;
        }
    }
}
