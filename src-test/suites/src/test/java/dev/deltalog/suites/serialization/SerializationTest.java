package dev.deltalog.suites.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import dev.deltalog.model.internal.JavaSerialization;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The carriers that need no engine. Spark's and Flink's are in {@code src-test/interop}. */
class SerializationTest extends SerializationContract {
    private final ObjectMapper json = new ObjectMapper();
    private final ObjectMapper cbor = new CBORMapper();
    private final Kryo kryo = KryoFormatTest.plainKryo();

    @Override
    protected Map<String, Carrier> carriers() {
        return Map.of(
                "Java serialization",
                sent -> JavaSerialization.read(JavaSerialization.write(sent.value()), sent.declared()),
                "Kryo",
                sent -> kryo.readClassAndObject(KryoFormatTest.written(kryo, sent.value())),
                "Kryo's copy",
                sent -> kryo.copy(sent.value()),
                "JSON",
                sent -> json.readValue(
                        json.writerFor(json.constructType(sent.type())).writeValueAsString(sent.value()),
                        json.constructType(sent.type())),
                "JSON in a list",
                sent -> inList(json, sent),
                "JSON in a record",
                sent -> inRecord(json, sent),
                "CBOR in a record",
                sent -> inRecord(cbor, sent),
                "a tree",
                sent -> json.treeToValue(json.valueToTree(sent.value()), json.constructType(sent.bareType())));
    }

    /** As Spring writes a list: unlike {@code writerFor}, this finds each element's serializer by its class. */
    private static Object inList(ObjectMapper mapper, SampleKind sent) throws IOException {
        JavaType type = mapper.getTypeFactory().constructCollectionType(List.class, mapper.constructType(sent.type()));
        return mapper.<List<?>>readValue(mapper.writer().forType(type).writeValueAsBytes(List.of(sent.value())), type)
                .get(0);
    }

    private static Object inRecord(ObjectMapper mapper, SampleKind sent) throws IOException {
        JavaType type =
                mapper.getTypeFactory().constructParametricType(Holder.class, mapper.constructType(sent.type()));
        byte[] bytes = mapper.writerFor(type).writeValueAsBytes(Holder.of(sent.value()));
        return mapper.<Holder<?>>readValue(bytes, type).onlyValue(sent);
    }
}
