package dev.deltalog.runtime.internal.sql;

import dev.deltalog.model.internal.SqlTokeniser.Kind;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import dev.deltalog.runtime.expressions.Comparison.Operator;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.Term;
import java.util.ArrayList;
import java.util.List;

/** Parses a predicate by recursive descent. OR has the lowest precedence, then AND, then NOT, then the comparisons. */
public final class SqlParser {
    /** Keeps every recursive walk of a tree well within a thread's stack. */
    public static final int MAX_DEPTH = 500;

    private final PredicateTokens tokens;
    private final TermParser terms;
    private int nesting;

    public SqlParser(String sql) {
        this.tokens = new PredicateTokens(sql);
        this.terms = new TermParser(tokens);
    }

    public Expression parse() {
        Expression expression = disjunction();
        tokens.expect(Kind.END, "AND, OR or the end");
        return expression;
    }

    private Expression disjunction() {
        List<Expression> choices = new ArrayList<>();
        do {
            List<Expression> conditions = new ArrayList<>();
            do {
                conditions.add(negation());
            } while (tokens.accept("AND"));
            choices.add(Expressions.and(conditions));
        } while (tokens.accept("OR"));
        return Expressions.or(choices);
    }

    private Expression negation() {
        if (!tokens.peek().is("NOT") && !tokens.peek().is("(")) {
            return test(terms.term());
        }
        Token opening = tokens.take();
        if (++nesting > MAX_DEPTH) {
            throw tokens.error(opening.start(), "the expression is nested more than " + MAX_DEPTH + " deep");
        }
        Expression inner = opening.is("(") ? parenthesized() : negation().not();
        nesting--;
        return inner;
    }

    private Expression parenthesized() {
        Expression inner = disjunction();
        tokens.expect(")");
        return inner instanceof Term term ? test(term) : inner;
    }

    private Expression test(Term term) {
        for (Operator operator : Operator.values()) {
            if (tokens.accept(operator.toString())) {
                return term.compare(operator, terms.value());
            }
        }
        if (tokens.accept("!=")) {
            return term.notEq(terms.value());
        }
        if (tokens.accept("==")) {
            return term.eq(terms.value());
        }
        if (tokens.accept("IS")) {
            boolean negated = tokens.accept("NOT");
            tokens.expect("NULL");
            return negated ? term.isNotNull() : term.isNull();
        }
        if (tokens.accept("NOT")) {
            return keywordTest(term).not();
        }
        Token next = tokens.peek();
        return next.is("IN") || next.is("BETWEEN") || next.is("LIKE") ? keywordTest(term) : term;
    }

    private Expression keywordTest(Term term) {
        if (tokens.accept("IN")) {
            return term.in(list());
        }
        if (tokens.accept("BETWEEN")) {
            Term low = terms.value();
            tokens.expect("AND");
            return term.between(low, terms.value());
        }
        if (tokens.accept("LIKE")) {
            return like(term, tokens.expect(Kind.STRING, "a pattern in single quotes"));
        }
        throw tokens.expected("IN, BETWEEN or LIKE");
    }

    private List<Term> list() {
        tokens.expect("(");
        List<Term> values = new ArrayList<>();
        do {
            values.add(terms.value());
        } while (tokens.accept(","));
        tokens.expect(")");
        return values;
    }

    private Expression like(Term term, Token token) {
        String pattern = token.text();
        StringBuilder prefix = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '%' && pattern.substring(i).chars().allMatch(rest -> rest == '%')) {
                return term.startsWith(prefix.toString());
            }
            boolean escape = c == '\\' && i + 1 < pattern.length() && SqlPrinter.isLikeSyntax(pattern.charAt(i + 1));
            if (!escape && SqlPrinter.isLikeSyntax(c)) {
                throw tokens.error(
                        token.start(),
                        "LIKE takes only a prefix followed by %; write \\%, \\_ or \\\\ for those characters themselves");
            }
            prefix.append(escape ? pattern.charAt(++i) : c);
        }
        return term.eq(prefix.toString());
    }
}
