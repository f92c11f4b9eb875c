package dev.deltalog.suites.serialization;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Tag;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.cbor.CBORMapper;

@Tag("jackson3")
class Jackson3SerializationTest extends SerializationContract {
    private final ObjectMapper json = new JsonMapper();
    private final ObjectMapper cbor = new CBORMapper();
    private final com.fasterxml.jackson.databind.ObjectMapper jackson2 =
            new com.fasterxml.jackson.databind.ObjectMapper();

    @Override
    protected Map<String, Carrier> carriers() {
        return Map.of(
                "JSON that Jackson 2 reads",
                sent -> jackson2.readValue(
                        json.writerFor(json.constructType(sent.type())).writeValueAsString(sent.value()),
                        jackson2.constructType(sent.type())),
                "JSON that Jackson 2 wrote",
                sent -> json.readValue(
                        jackson2.writerFor(jackson2.constructType(sent.type())).writeValueAsString(sent.value()),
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
    private static Object inList(ObjectMapper mapper, SampleKind sent) {
        JavaType type = mapper.getTypeFactory().constructCollectionType(List.class, mapper.constructType(sent.type()));
        return mapper.<List<?>>readValue(mapper.writer().forType(type).writeValueAsBytes(List.of(sent.value())), type)
                .get(0);
    }

    private static Object inRecord(ObjectMapper mapper, SampleKind sent) {
        JavaType type =
                mapper.getTypeFactory().constructParametricType(Holder.class, mapper.constructType(sent.type()));
        byte[] bytes = mapper.writerFor(type).writeValueAsBytes(Holder.of(sent.value()));
        return mapper.<Holder<?>>readValue(bytes, type).onlyValue(sent);
    }
}
