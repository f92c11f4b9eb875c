package dev.deltalog.suites.types;

import dev.deltalog.generator.ClosedEnum;
import dev.deltalog.generator.NotInSuccessor;
import dev.deltalog.generator.WireCodec;
import dev.deltalog.generator.WireType;
import dev.deltalog.generator.internal.hints.CopiesFrom;
import dev.deltalog.model.Bytes;
import dev.deltalog.model.EpochMillis;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.model.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.immutables.value.Value;

/** Has a field of each kind. */
@Value.Immutable
@WireType
@CopiesFrom(DrawingSchema.class)
@DrawingJson.Binding
public interface DrawingSchema extends Extensible {

    /** Whether others may see it. */
    @ClosedEnum
    enum Access {
        PUBLIC,
        PRIVATE
    }

    UUID getId();

    Optional<Instant> getCreated();

    @WireCodec(EpochMillis.class)
    Optional<Instant> getSaved();

    Optional<BigDecimal> getPrice();

    Optional<Float> getScale();

    Optional<Bytes> getThumbnail();

    Optional<Access> getAccess();

    /** In order of use. */
    Set<OpenEnum<Color>> getPalette();

    Optional<List<List<Long>>> getGrid();

    Map<String, Set<Shape>> getLayers();

    Optional<Map<String, Fill>> getFills();

    Optional<StructType> getColumns();

    @NotInSuccessor
    Optional<Stripes> getBackground();
}
