package dev.deltalog.runtime.internal.sql;

import dev.deltalog.model.internal.SqlTokeniser.Kind;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Opaque;
import dev.deltalog.runtime.expressions.Term;
import dev.deltalog.runtime.internal.text.DateTimes;
import dev.deltalog.runtime.internal.text.LiteralForms;
import dev.deltalog.runtime.internal.text.Lookalikes;
import dev.deltalog.runtime.internal.text.Numbers;
import dev.deltalog.runtime.internal.text.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Parses one column, literal, function call or opaque term. */
final class TermParser {

    private final PredicateTokens tokens;
    private int nesting;

    TermParser(PredicateTokens tokens) {
        this.tokens = tokens;
    }

    Term term() {
        Token next = tokens.peek();
        if (next.kind() == Kind.STRING) {
            return Expressions.literal(tokens.take().text());
        }
        if (next.kind() == Kind.NUMBER || next.is("-") || next.is("+")) {
            return number();
        }
        if (next.is("TRUE") || next.is("FALSE")) {
            return Expressions.literal(tokens.take().is("TRUE"));
        }
        if (tokens.accept("NULL")) {
            return Expressions.literal(null);
        }
        if (next.kind() == Kind.QUOTED_NAME) {
            return column(tokens.take());
        }
        if (next.kind() == Kind.WORD && !PredicateTokens.isReserved(next.text())) {
            return afterWord(tokens.take());
        }
        throw tokens.expected("a column or a value");
    }

    /** Parses the term after an operator, where several bare words are most likely a string without its quotes. */
    Term value() {
        Token first = tokens.peek();
        Term term = term();
        Token next = tokens.peek();
        boolean continues = next.kind() == Kind.NUMBER
                || next.is("-")
                || next.is("+")
                || (next.kind() == Kind.WORD && !PredicateTokens.isReserved(next.text()));
        if (continues && first.kind() == Kind.WORD && term instanceof Column) {
            throw tokens.error(
                    next.start(),
                    "unexpected " + Texts.shorten(next.text()) + " after " + Texts.shorten(term.toString())
                            + "; a string needs single quotes, conditions are joined by AND or OR, and arithmetic is not evaluated");
        }
        return term;
    }

    // DATE, TIMESTAMP and the like are keywords only before a string, so columns may have those names.
    private Term afterWord(Token word) {
        if (tokens.peek().kind() == Kind.STRING) {
            return typedLiteral(word);
        }
        if (!tokens.accept("(")) {
            return column(word);
        }
        if (!word.is("OPAQUE")) {
            return call(word);
        }
        Opaque opaque = Expressions.opaque(
                tokens.expect(Kind.STRING, "text in single quotes").text());
        tokens.expect(")");
        return opaque;
    }

    private FunctionCall call(Token name) {
        if (++nesting > SqlParser.MAX_DEPTH) {
            throw tokens.error(name.start(), "the calls are nested more than " + SqlParser.MAX_DEPTH + " deep");
        }
        List<Term> arguments = new ArrayList<>();
        if (!tokens.peek().is(")")) {
            do {
                arguments.add(term());
            } while (tokens.accept(","));
        }
        if (name.is("CAST") && arguments.size() == 1 && tokens.accept("AS")) {
            arguments.add(Expressions.literal(typeName()));
        }
        if (!tokens.accept(")")) {
            throw tokens.expected("',' or ')' after an argument (pass arithmetic and conditions inside OPAQUE('...'))");
        }
        nesting--;
        return Expressions.call(name.text(), arguments.toArray());
    }

    private String typeName() {
        String name = tokens.expect(Kind.WORD, "a type").text().toUpperCase(Locale.ROOT);
        if (!tokens.accept("(")) {
            return name;
        }
        StringJoiner sized = new StringJoiner(",", name + "(", ")");
        do {
            sized.add(tokens.expect(Kind.NUMBER, "a number").text());
        } while (tokens.accept(","));
        tokens.expect(")");
        return sized.toString();
    }

    private Column column(Token first) {
        List<String> path = new ArrayList<>();

        while (tokens.accept(".")) {
            boolean quoted = tokens.peek().kind() == Kind.QUOTED_NAME;
            path.add(tokens.expect(quoted ? Kind.QUOTED_NAME : Kind.WORD, "a field name")
                    .text());
        }
        return Expressions.column(first.text(), path.toArray(String[]::new));
    }

    private Literal number() {
        boolean negative = !tokens.accept("+") && tokens.accept("-");
        Token digits = tokens.expect(Kind.NUMBER, "a number");
        BigDecimal number = Numbers.parseDecimal(digits.text());
        if (number == null) {
            throw tokens.error(digits.start(), "the number is out of range");
        }
        return Expressions.literal(negative ? number.negate() : number);
    }

    private Literal typedLiteral(Token keyword) {
        Token text = tokens.peek();
        PrimitiveType type = switch (keyword.text().toUpperCase(Locale.ROOT)) {
            case "DATE" -> PrimitiveType.DATE;
            case "TIMESTAMP" -> PrimitiveType.TIMESTAMP;
            case "DOUBLE" -> PrimitiveType.DOUBLE;
            case "X" -> PrimitiveType.BINARY;
            default -> throw tokens.expected("an operator");
        };
        Object value = switch (type) {
            case DATE -> DateTimes.parseDate(text.text());
            case TIMESTAMP -> DateTimes.parseTimestamp(text.text());
            case DOUBLE -> Numbers.parseDouble(text.text());
            default -> bytes(text.text());
        };
        if (value == null) {
            throw tokens.error(
                    text.start(),
                    Texts.quote(text.text()) + " is not a valid " + keyword.text() + " literal"
                            + Lookalikes.mention(text.text()) + "; " + LiteralForms.of(type));
        }
        tokens.take();
        return Expressions.literal(value);
    }

    private static byte @Nullable [] bytes(String hex) {
        boolean valid = hex.length() % 2 == 0 && hex.chars().allMatch(HexFormat::isHexDigit);
        return valid ? HexFormat.of().parseHex(hex) : null;
    }
}
