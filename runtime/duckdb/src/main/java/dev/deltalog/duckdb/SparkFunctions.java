package dev.deltalog.duckdb;

import static dev.deltalog.duckdb.Sql.cast;

import dev.deltalog.duckdb.ResidualSql.Typed;
import dev.deltalog.model.types.PrimitiveType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The functions that a scan's filter knows, in DuckDB's SQL and with Spark's results. */
record SparkFunctions(ZoneId zone) {
    private static final Map<String, String> UNIT_ALIASES =
            Map.of("yyyy", "year", "yy", "year", "mon", "month", "mm", "month", "dd", "day");
    private static final List<String> UNITS =
            List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    private static final Pattern NUMERIC_FORMAT = Pattern.compile("yyyy(-MM(-dd(-HH)?)?)?");

    /** DuckDB changes the case of each letter by itself, into one letter. For these, Unicode asks for more. */
    private static final Map<String, String> SPECIAL_CASING = Map.of("lower", "[İΣ]", "upper", "[ßŉǰΐΰևẖ-ẚὐ-ῼﬀ-ﬗ]");

    /** Empty for any other function, or other arguments. */
    Optional<Typed> call(String name, List<Typed> arguments) {
        return switch (name + "/" + arguments.size()) {
            case "year/1", "quarter/1", "month/1", "day/1", "dayofmonth/1", "dayofyear/1", "hour/1", "minute/1" ->
                wallClock(arguments.get(0)).map(time -> new Typed(Sql.call(name, time), PrimitiveType.INTEGER));
            case "date/1", "to_date/1" -> wallClock(arguments.get(0)).map(SparkFunctions::date);
            case "cast/2" ->
                textOf(arguments.get(1))
                        .filter("date"::equalsIgnoreCase)
                        .flatMap(unused -> call("date", arguments.subList(0, 1)));
            case "trunc/2" ->
                truncated(arguments.get(0), arguments.get(1), UNITS.subList(0, 4))
                        .map(SparkFunctions::date);
            // Where a zone repeats an hour, the two engines pick different instants.
            case "date_trunc/2" ->
                truncated(arguments.get(1), arguments.get(0), UNITS)
                        .flatMap(time -> offset().map(offset -> new Typed(
                                "make_timestamptz(epoch_us(" + time + ") - " + offset + ")", PrimitiveType.TIMESTAMP)));
            case "date_format/2" -> formatted(arguments.get(0), arguments.get(1));
            case "lower/1", "lcase/1" -> inCase("lower", arguments.get(0));
            case "upper/1", "ucase/1" -> inCase("upper", arguments.get(0));
            case "substring/2", "substr/2" -> substring(arguments.get(0), arguments.get(1), Integer.MAX_VALUE);
            case "substring/3", "substr/3" ->
                numberOf(arguments.get(2)).flatMap(length -> substring(arguments.get(0), arguments.get(1), length));
            case "rpad/2", "rpad/3" ->
                string(
                        arguments.get(0),
                        text -> Sql.call(
                                "rpad",
                                text,
                                cast(arguments.get(1).sql(), "INTEGER"),
                                arguments.size() == 3 ? arguments.get(2).sql() : "' '"));
            default -> Optional.empty();
        };
    }

    private Optional<String> wallClock(Typed time) {
        return switch (time.type().valueClass()) {
            case LOCAL_DATE, LOCAL_DATE_TIME -> Optional.of(cast(time.sql(), "TIMESTAMP"));
            case INSTANT ->
                Optional.of(offset().map(offset -> "make_timestamp(epoch_us(" + time.sql() + ") + " + offset + ")")
                        .orElse(Sql.call("timezone", Sql.text(zone.getId()), time.sql())));
            default -> Optional.empty();
        };
    }

    /** In microseconds, if the zone has just one. */
    private Optional<Long> offset() {
        return zone.normalized() instanceof ZoneOffset fixed
                ? Optional.of(fixed.getTotalSeconds() * 1_000_000L)
                : Optional.empty();
    }

    private static Typed date(String time) {
        return new Typed(cast(time, "DATE"), PrimitiveType.DATE);
    }

    private Optional<String> truncated(Typed time, Typed unit, List<String> allowed) {
        return textOf(unit)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .map(name -> UNIT_ALIASES.getOrDefault(name, name))
                .filter(allowed::contains)
                .flatMap(name -> wallClock(time).map(shown -> Sql.call("date_trunc", Sql.text(name), shown)));
    }

    private Optional<Typed> formatted(Typed time, Typed format) {
        return textOf(format)
                .filter(NUMERIC_FORMAT.asMatchPredicate())
                .map(text -> text.replace("yyyy", "%Y")
                        .replace("MM", "%m")
                        .replace("dd", "%d")
                        .replace("HH", "%H"))
                .flatMap(text -> wallClock(time)
                        .map(shown -> new Typed(
                                Sql.choice(
                                        Sql.call("year", shown) + " NOT BETWEEN 1 AND 9999",
                                        failure("date_format of a year outside 1 to 9999"),
                                        Sql.call("strftime", shown, Sql.text(text))),
                                PrimitiveType.STRING)));
    }

    private static Optional<Typed> inCase(String function, Typed subject) {
        String special = Objects.requireNonNull(SPECIAL_CASING.get(function));
        return string(
                subject,
                text -> Sql.choice(
                        Sql.call("regexp_matches", text, Sql.text(special)),
                        failure(function + " of a text with one of " + special),
                        Sql.call(function, text)));
    }

    /** Spark counts the length from a start before the text too, and takes position 0 for 1. */
    private static Optional<Typed> substring(Typed subject, Typed position, long length) {
        return numberOf(position)
                .flatMap(from -> string(subject, text -> {
                    String start =
                            from < 0 ? "(length(" + text + ") + " + from + ")" : Long.toString(Math.max(from - 1, 0));
                    return Sql.call(
                            "substring",
                            text,
                            "greatest(" + start + ", 0) + 1",
                            "greatest(least(" + start + ", 0) + " + length + ", 0)");
                }));
    }

    private static Optional<Typed> string(Typed subject, UnaryOperator<String> function) {
        return subject.type() == PrimitiveType.STRING
                ? Optional.of(new Typed(function.apply(subject.sql()), PrimitiveType.STRING))
                : Optional.empty();
    }

    private static String failure(String what) {
        return Sql.failure(String.valueOf(ResidualSql.refusal(what).getMessage()));
    }

    private static Optional<String> textOf(Typed argument) {
        return argument.constant() instanceof String text ? Optional.of(text) : Optional.empty();
    }

    private static Optional<Long> numberOf(Typed argument) {
        return argument.constant() instanceof Long number ? Optional.of(number) : Optional.empty();
    }
}
