package dev.deltalog.model.internal;

import dev.deltalog.model.DeltaLogException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.concurrent.atomic.AtomicLong;

/** One value to and from bytes, for another JVM that runs the same release. */
public final class JavaSerialization {
    private JavaSerialization() {}

    public static byte[] write(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new DeltaLogException("cannot serialize a " + value.getClass().getName() + ": " + e, e);
        }
        return bytes.toByteArray();
    }

    /** Reads a value whose classes the type's own loader knows. The JVM's filter stays in force. */
    public static <T> T read(byte[] bytes, Class<T> type) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
                return Class.forName(described.getName(), false, type.getClassLoader());
            }
        }) {
            in.setObjectInputFilter(ObjectInputFilter.merge(arraysWithin(bytes.length), in.getObjectInputFilter()));
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw new DeltaLogException("the bytes are not a " + type.getName() + " of this release: " + e, e);
        }
    }

    /** An array is allocated before it is read. Each element takes a byte or more, and a hash table has some spare slots. */
    private static ObjectInputFilter arraysWithin(long bytes) {
        AtomicLong elements = new AtomicLong();
        return info -> elements.addAndGet(Math.max(0, info.arrayLength())) > 4 * bytes
                ? ObjectInputFilter.Status.REJECTED
                : ObjectInputFilter.Status.UNDECIDED;
    }
}
