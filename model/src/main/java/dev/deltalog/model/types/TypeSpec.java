package dev.deltalog.model.types;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The facts about one type, as its entry in {@link PrimitiveType} states them. */
final class TypeSpec {
    final ValueClass valueClass;
    Optional<String> parquetForm = Optional.empty();
    Optional<ChronoUnit> timeUnit = Optional.empty();
    Optional<String> feature = Optional.empty();
    Optional<String> sqlName = Optional.empty();
    List<String> sqlAliases = List.of();
    List<String> narrowerTypes = List.of();

    private TypeSpec(ValueClass valueClass) {
        this.valueClass = valueClass;
    }

    /** Values of a class, in the Parquet leaf that {@link PrimitiveType#parquetForm} describes. */
    static TypeSpec of(ValueClass valueClass, String parquetForm) {
        TypeSpec spec = new TypeSpec(valueClass);
        spec.parquetForm = Optional.of(parquetForm);
        return spec;
    }

    /** Points in time, which Parquet counts in the unit. */
    static TypeSpec instants(ChronoUnit unit) {
        return timestamps(ValueClass.INSTANT, unit);
    }

    /** Times in no zone, which Parquet counts in the unit. */
    static TypeSpec wallClockTimes(ChronoUnit unit) {
        return timestamps(ValueClass.LOCAL_DATE_TIME, unit);
    }

    /** Values that have no order and no single Parquet leaf. */
    static TypeSpec opaque() {
        return new TypeSpec(ValueClass.NONE);
    }

    private static TypeSpec timestamps(ValueClass valueClass, ChronoUnit unit) {
        TypeSpec spec =
                of(valueClass, "int64 (TIMESTAMP(" + unit.name() + "," + (valueClass == ValueClass.INSTANT) + "))");
        spec.timeUnit = Optional.of(unit);
        return spec;
    }

    /** The name that SQL prints, where it is not the name in a schema. */
    TypeSpec inSql(String name) {
        sqlName = Optional.of(name);
        return this;
    }

    /** Further names that SQL reads. */
    TypeSpec alsoInSql(String... names) {
        sqlAliases = List.of(names);
        return this;
    }

    /** The types that may be widened to this one. They are given by name, since an entry cannot refer to a later one. */
    TypeSpec widenedFrom(String... names) {
        narrowerTypes = List.of(names);
        return this;
    }

    /** The table feature that a column of this type turns on. */
    TypeSpec feature(String name) {
        feature = Optional.of(name);
        return this;
    }
}
