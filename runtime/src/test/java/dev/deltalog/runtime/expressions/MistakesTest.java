package dev.deltalog.runtime.expressions;

import static dev.deltalog.runtime.expressions.Expressions.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.stats.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mistakes that people make when they type or paste a filter. */
class MistakesTest {
    private static final StructType SCHEMA = StructType.of()
            .add("day", PrimitiveType.DATE)
            .add("customer", PrimitiveType.STRING)
            .add("id", PrimitiveType.LONG)
            .add("amount", Fixtures.type("decimal(9,2)"))
            .add("ratio", PrimitiveType.DOUBLE)
            .add("paid", PrimitiveType.BOOLEAN)
            .add("at", PrimitiveType.TIMESTAMP)
            .add("local", PrimitiveType.TIMESTAMP_NTZ)
            .add("hash", PrimitiveType.BINARY)
            .add("address", StructType.of().add("city", PrimitiveType.STRING));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            day = 2025-03-01 | position 7: put the date in single quotes
            day IN (2025/3/1) | put the date in single quotes; a date is a day of the calendar written as 'yyyy-MM-dd'
            day > 01.03.2025 | put the date in single quotes
            day = DATE 2025-03-01 | put the date in single quotes
            at > 2025-03-01 10:00:00 | put the timestamp in single quotes
            at BETWEEN 2025-03-01T10:00Z AND at | put the timestamp in single quotes
            day = '2025/03/01' | 'yyyy-MM-dd'
            day IN ('2025-03-01', '2025-02-30') | a day of the calendar
            day = 20250301 | 'yyyy-MM-dd'
            day = DATE '1 March 2025' | 'yyyy-MM-dd'
            at < '03/01/2025 10:00' | 'yyyy-MM-dd HH:mm:ss'
            at < TIMESTAMP 'noon' | 'yyyy-MM-dd HH:mm:ss'
            local = '2025-03-01 10:00Z' | no zone
            id = '1,000' | without separators
            amount > '$5' | without separators or a unit
            ratio = '1,5' | 'NaN'
            paid = 1 | TRUE or FALSE
            paid = yes | TRUE or FALSE
            hash = X'f' | pairs of hexadecimal digits
            address = 'x' | IS NULL
            customer = 7 | a string needs single quotes
            customer = Alice | a string needs single quotes: 'Alice'
            Alice <> customer | a string needs single quotes: 'Alice'
            customer IN ('Bob', Alice) | a string needs single quotes: 'Alice'
            customer = example.com | a string needs single quotes: 'example.com'
            customer = Alice Smith | a string needs single quotes
            customer = eu-west-1 | a string needs single quotes
            customer = alice@example.com | needs single quotes
            customer = 550e8400f | a string needs single quotes
            customer = address.ctiy | did you mean 'address.city'?
            customer = ‘Alice’ | U+2018 (LEFT SINGLE QUOTATION MARK); a string needs straight single quotes
            customer = “Alice” | straight single quotes
            customer = 'Alice’ | never closed; a string needs straight single quotes
            id\u200b = 1 | position 3: unexpected character U+200B (ZERO WIDTH SPACE)
            id = 1\ufeff AND paid | U+FEFF
            id = −1 | U+2212 (MINUS SIGN)
            at = '2025-03-01\u00a010:00' | it contains U+00A0 (NO-BREAK SPACE)
            day = DATE '2025–03–01' | it contains U+2013 (EN DASH)
            `i\u00add` = 1 | it contains U+00AD (SOFT HYPHEN)
            """)
    void theMessageNamesTheCause(String sql, String message) {
        assertThatThrownBy(() -> bind(sql))
                .isInstanceOf(ExpressionException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNegativeExponentIsNotTakenForADate() {
        assertThat(parse("ratio < 1.5E-7")).isEqualTo(parse("ratio < 0.00000015"));
    }

    @Test
    void onlyASimilarNameIsSuggested() {
        assertThatThrownBy(() -> bind("customer = Alice")).hasMessageNotContaining("did you mean");
        assertThatThrownBy(() -> bind("custmer = 'Alice'"))
                .hasMessage("Unknown column 'custmer'; did you mean 'customer'?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u00a0", "\u202f", "\u2007", "\u2009", "\u3000"})
    void everyKindOfSpaceSeparatesTokensAndIsKeptInAString(String space) {
        assertThat(parse("id = 1 AND customer = 'A B'".replace(" ", space)))
                .isEqualTo(parse("id = 1").and(Expressions.column("customer").eq("A" + space + "B")));
    }

    private static void bind(String sql) {
        FileFilter.of(parse(sql), Fixtures.protocol(1, 2), Fixtures.table(SCHEMA, "day"));
    }
}
