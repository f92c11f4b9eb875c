package dev.deltalog.runtime.internal.skipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.PredicateVisitor;
import dev.deltalog.runtime.internal.stats.Fixtures;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundResidualTest {
    private static final StructType SCHEMA = StructType.fromSql(
                    "Id INT, b TINYINT, f FLOAT, d DOUBLE, m DECIMAL(4,2), day DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ, s STRING, Home STRUCT<Zip: BIGINT>")
            .add(StructField.of("c", PrimitiveType.STRING)
                    .withMetadata("__CHAR_VARCHAR_TYPE_STRING", JsonValue.of("char(3)")));

    private static BoundPredicate bind(Expression filter, WriterFacts writers) {
        return FileFilter.of(filter, Fixtures.protocol(1, 2), Fixtures.table(SCHEMA))
                .knowing(writers)
                .boundResidual()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ID = '7'                         | (= Id Integer:7)
            3 < home.zip                     | (> Home.Zip Long:3)
            id < 1.5                         | (<= Id Integer:1)
            id = 1.5                         | (and (null Id) boolean:null)
            b IN (1, 300, NULL)              | (in b Byte:1 byte:null)
            m >= '1.5'                       | (>= m BigDecimal:1.50)
            f = 0.5 OR d = 0.1               | (or (= f Float:0.5) (= d Double:0.1))
            f > 0.1                          | (> f Float:0.099999994)
            day = '2025-03-01'               | (= day LocalDate:2025-03-01)
            day < TIMESTAMP '2025-03-01 10:00:00' | (<= day LocalDate:2025-03-01)
            ts >= '2025-03-01'               | (>= ts Instant:2025-03-01T00:00:00Z)
            ntz = '2025-03-01 10:00:00'      | (= ntz LocalDateTime:2025-03-01T10:00)
            year(TS) = '2025'                | (= (year ts) Integer:2025)
            c = 'a'                          | (= (rpad c Long:3 String:_) String:a__)
            c IN ('a', 'abcd')               | (in (rpad c Long:4 String:_) String:a___ String:abcd)
            NOT s LIKE 'a%' OR '2' < 1       | (or (not (starts s a)) Boolean:false)
            OPAQUE('x') > 1.25               | (> x BigDecimal:1.25)
            """)
    void namesAreTheSchemasAndLiteralsAreTyped(String filter, String walked) {
        assertThat(bind(Expressions.parse(filter), WriterFacts.NONE).accept(new Lisp()))
                .isEqualTo(walked);
    }

    @Test
    void aTimeWithoutAZoneIsInTheScans() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        BoundPredicate bound = bind(
                Expressions.parse("ts < '2025-03-01 10:00:00' AND ntz < '2025-03-01 10:00:00'"),
                WriterFacts.NONE.inZone(berlin));

        assertThat(bound.accept(new Lisp()))
                .isEqualTo("(and (< ts Instant:2025-03-01T09:00:00Z) (< ntz LocalDateTime:2025-03-01T10:00))");
        assertThat(bound.getZone()).contains(berlin);
        assertThat(bound.getColumns().fieldNames()).containsExactly("ts", "ntz");
    }

    @Test
    void aNumberThatTheColumnCannotHoldSelectsTheSameRows() {
        Map<String, List<Object>> cells = Map.of(
                "b", Arrays.asList(null, (byte) -128, (byte) -2, (byte) -1, (byte) 0, (byte) 1, (byte) 127),
                "m", Arrays.asList(null, new BigDecimal("-99.99"), new BigDecimal("0.10"), new BigDecimal("99.99")),
                "f",
                        Arrays.asList(
                                null,
                                0.1f,
                                Math.nextDown(0.1f),
                                -Float.MAX_VALUE,
                                Float.MAX_VALUE,
                                Float.NEGATIVE_INFINITY,
                                Float.POSITIVE_INFINITY,
                                Float.NaN));
        cells.forEach((name, values) -> {
            for (Comparison.Operator operator : Comparison.Operator.values()) {
                for (String number : List.of(
                        "-1e50", "-128.5", "-1.5", "1e-50", "0.1", "0.105", "99.995", "127", "1e50", "DOUBLE 'NaN'")) {
                    for (String form : List.of("%1$s %2$s %3$s", "NOT (%3$s %2$s %1$s)", "%1$s NOT IN (%3$s)")) {
                        Expression filter = Expressions.parse(form.formatted(name, operator, number));
                        Expression bound = bind(filter, WriterFacts.NONE).getPredicate();
                        for (Object value : values) {
                            Map<String, Object> row = Collections.singletonMap(name, value);
                            assertThat(RowOracle.NAN_HIGHEST.matches(bound, row))
                                    .as("%s as %s on %s", filter, bound, row)
                                    .isEqualTo(RowOracle.NAN_HIGHEST.matches(filter, row));
                        }
                    }
                }
            }
        });
    }

    private static final class Lisp implements PredicateVisitor<String> {
        @Override
        public String column(List<String> path, StructField field) {
            return String.join(".", path);
        }

        @Override
        public String literal(Object value, DataType type) {
            return (value == null ? type : value.getClass().getSimpleName()) + ":"
                    + String.valueOf(value).replace(' ', '_');
        }

        @Override
        public String call(String name, List<String> arguments) {
            return "(" + name + " " + String.join(" ", arguments) + ")";
        }

        @Override
        public String opaque(String text) {
            return text;
        }

        @Override
        public String compare(String left, Comparison.Operator operator, String right) {
            return call(operator.toString(), List.of(left, right));
        }

        @Override
        public String in(String term, List<String> values) {
            return call("in " + term, values);
        }

        @Override
        public String isNull(String term) {
            return call("null", List.of(term));
        }

        @Override
        public String startsWith(String term, String prefix) {
            return call("starts", List.of(term, prefix));
        }

        @Override
        public String not(String operand) {
            return call("not", List.of(operand));
        }

        @Override
        public String and(List<String> operands) {
            return call("and", operands);
        }

        @Override
        public String or(List<String> operands) {
            return call("or", operands);
        }
    }
}
