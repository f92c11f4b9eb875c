package dev.deltalog.suites.serialization.own;

import dev.deltalog.generator.KryoBinding;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.model.StringMap;
import java.util.List;
import org.immutables.value.Value;

/** A user's schema with Kryo and map setters, as docs/schemas.md describes them. */
@SchemaStyle
@Value.Immutable
@WireType
@KryoBinding
@ShipmentJson.Binding
public interface ShipmentSchema extends Extensible {
    List<String> getStops();

    StringMap getLabels();

    interface Builder extends ShipmentMapSetters {}
}
