package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code geometry} or a {@code geography}. It has no order, and is written back as it was read. */
@DefaultSerializer(KryoValues.class)
public final class GeospatialType implements DataType {
    private static final long serialVersionUID = 1L;
    private static final Pattern NAME = Pattern.compile("geo(metry|graphy)(\\([\\w:,\\s-]+\\))?");

    /** Shapes on a plane, in longitude and latitude. */
    public static final GeospatialType GEOMETRY = new GeospatialType("geometry(OGC:CRS84)");

    /** Shapes on a sphere, in longitude and latitude. */
    public static final GeospatialType GEOGRAPHY = new GeospatialType("geography(OGC:CRS84, spherical)");

    private final String name;

    private GeospatialType(String name) {
        this.name = name;
    }

    static Optional<DataType> named(String name) {
        return NAME.matcher(name).matches() ? Optional.of(new GeospatialType(name)) : Optional.empty();
    }

    /** Either {@code geometry} or {@code geography}. */
    public String kind() {
        return name.split("\\(", 2)[0];
    }

    /** The coordinate reference system, such as {@code OGC:CRS84}, if the type names one. */
    public Optional<String> referenceSystem() {
        return parameter(1);
    }

    /** How a geography's edges run between their ends, such as {@code spherical}, if the type says so. */
    public Optional<String> edgeAlgorithm() {
        return parameter(2);
    }

    @Override
    public Optional<String> feature() {
        return Optional.of("geospatial");
    }

    private Optional<String> parameter(int position) {
        return Stream.of(name.split("[(,)]")).skip(position).findFirst().map(String::strip);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GeospatialType that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
