package dev.deltalog.runtime.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
    /** Braces mark each reference that is certainly to a column. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{a} > 0 AND {b} <= 1.5e3 OR NOT {c} <=> -.5D",
                "{a} IS NOT NULL AND {b} IS NOT DISTINCT FROM {c} AND {d} IS NOT UNKNOWN",
                "{a} NOT IN (1L, 2BD, {b}) AND {c} NOT BETWEEN {d} AND {e}",
                "{a} NOT LIKE 'x!%' ESCAPE '!' AND {b} RLIKE r'\\d\\' AND {c} ILIKE ANY ('d', \"e\")",
                "{a} = 'it\\'s b' || 'c''d' -- e\n AND /* f */ {g}",
                "CASE {a} WHEN 1 THEN {b} ELSE CASE WHEN {c} THEN {d} END END = {e}",
                "{a} >= DATE '2020-01-01' AND {b} < TIMESTAMP_NTZ'2020-01-01 00:00:00' AND {c} != X'1F'",
                "{a} < {b} + INTERVAL 1 DAY 2 HOURS - INTERVAL -3 MINUTES + INTERVAL '1-2' YEAR TO MONTH",
                "{a} <= current_date() AND {b} <= CURRENT_TIMESTAMP AND {c} = session_user",
                "CAST({a} AS DECIMAL(10, 2)) > try_cast({b} AS MAP<STRING, STRUCT<x: INT, y: INT>>)[{c}].x",
                "{a}::varchar(3) = {b} AND size({c}::array<struct<x:int,y:int>>) > {d}::int AND {e}::int < {f}",
                "to_json(struct({a} AS x, {b} AS y)) IS NOT NULL",
                "extract(YEAR FROM {a}) = {year} AND extract(D FROM {b}) = extract(DAYOFWEEK_ISO FROM {c})",
                "timestampadd(HOUR, 1, {a}) > dateadd(DAY, {day}, {b}) AND datediff({day}, {c}) > date_add({month}, abs({d}))",
                "trim(BOTH 'x' FROM {a}) = trim(LEADING FROM {b}) AND substring({c} FROM 1 FOR {d}) = overlay({e} PLACING {f} FROM 2)",
                "position('x' IN {a}) > {b} DIV 2 AND {c} COLLATE UTF8_LCASE = 'x'",
                "{start} < {end} AND {date} IS NOT NULL AND {timestamp} > 0 AND {left} = left({value}, 1)",
                "{interval} IS NOT NULL AND {interval} - 1 > 0 AND {unknown} = {leading} AND {from} < {to}",
                "{`a b`.`c``d`} > 0 AND {s . x} = {`and`} AND {1st} > {größe}",
                "{a}[0].x > 0 AND {m}['k'] = {v}:x.y::int",
                "forall({a}, x -> x.y > {b}) AND {x} > 0",
                "aggregate({a}, {zero}, (sum, x) -> sum + x * {b}, y -> y + {sum}) > exists({c}, z -> exists(z, w -> w > z))",
                "mask({a}, upperChar => {b}) = 'x'"
            })
    void findsTheColumns(String marked) {
        String sql = marked.replaceAll("[{}]", "");
        StringBuilder found = new StringBuilder(sql);
        new SqlText(sql)
                .references().stream()
                        .filter(SqlText.Reference::isCertain)
                        .sorted(Comparator.comparing(SqlText.Reference::start).reversed())
                        .forEach(reference -> found.insert(
                                        reference.ends().get(reference.ends().size() - 1), "}")
                                .insert(reference.start(), "{"));

        assertThat(found).hasToString(marked);
    }

    @Test
    void findsTheFunctionsAndTakesNoTypeOrKeywordForOne() {
        SqlText text =
                new SqlText("NOT (a IN (1)) AND UPPER(b::varchar(3)) = `lower`(CAST(c AS CHAR(2))) OR (SELECT 1)");

        assertThat(text.functions()).containsExactly("cast", "lower", "select", "upper");
    }
}
