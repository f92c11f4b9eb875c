package dev.deltalog.model.kinds;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.Format;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.model.StringMap;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

@SchemaStyle
@Value.Immutable
@WireType
@KindsJson.Binding
public interface KindsSchema {
    double getRatio();

    Optional<JsonValue> getAny();

    Optional<List<Boolean>> getFlags();

    Optional<List<StringMap>> getMaps();

    List<Format> getFormats();

    @WireName("class")
    @Value.Default
    default int getRank() {
        return 1;
    }
}
