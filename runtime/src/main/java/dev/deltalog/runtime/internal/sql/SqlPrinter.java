package dev.deltalog.runtime.internal.sql;

import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.runtime.expressions.And;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.expressions.In;
import dev.deltalog.runtime.expressions.IsNull;
import dev.deltalog.runtime.expressions.Junction;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Not;
import dev.deltalog.runtime.expressions.Opaque;
import dev.deltalog.runtime.expressions.StartsWith;
import dev.deltalog.runtime.expressions.Term;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes an expression as the SQL that parses back to it. */
public final class SqlPrinter {
    private static final Pattern TYPE_NAME = Pattern.compile("[A-Z_]+(\\(\\d+(,\\d+)?\\))?");

    private final StringBuilder sql = new StringBuilder();

    private SqlPrinter() {}

    public static String print(Expression expression) {
        SqlPrinter printer = new SqlPrinter();
        printer.write(expression);
        return printer.sql.toString();
    }

    static boolean isLikeSyntax(char c) {
        return c == '%' || c == '_' || c == '\\';
    }

    private void write(Expression expression) {
        if (expression instanceof Junction junction) {
            String separator = "";
            for (Expression operand : junction.getOperands()) {
                sql.append(separator);
                writeOperand(operand);
                separator = junction instanceof And ? " AND " : " OR ";
            }
        } else if (expression instanceof Not not) {
            writeNot(not.getOperand());
        } else if (expression instanceof Comparison comparison) {
            sql.append(term(comparison.getLeft())).append(' ').append(comparison.getOperator());
            sql.append(' ').append(term(comparison.getRight()));
        } else if (expression instanceof Term term) {
            sql.append(term(term));
        } else {
            writeKeywordTest(expression, "");
        }
    }

    private void writeNot(Expression operand) {
        if (operand instanceof In || operand instanceof IsNull || operand instanceof StartsWith) {
            writeKeywordTest(operand, "NOT ");
        } else {
            sql.append("NOT ");
            writeOperand(operand);
        }
    }

    private void writeOperand(Expression operand) {
        if (operand instanceof Junction) {
            sql.append('(');
            write(operand);
            sql.append(')');
        } else {
            write(operand);
        }
    }

    private void writeKeywordTest(Expression test, String not) {
        if (test instanceof IsNull isNull) {
            sql.append(term(isNull.getTerm())).append(" IS ").append(not).append("NULL");
        } else if (test instanceof In in) {
            sql.append(term(in.getTerm())).append(' ').append(not);
            sql.append(in.getValues().stream().map(SqlPrinter::term).collect(Collectors.joining(", ", "IN (", ")")));
        } else if (test instanceof StartsWith like) {
            String escaped =
                    like.getPrefix().replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_");
            sql.append(term(like.getTerm())).append(' ').append(not);
            sql.append("LIKE ").append(string(escaped + "%"));
        }
    }

    private static String term(Term term) {
        if (term instanceof Column column) {
            return column.getPath().stream().map(SqlPrinter::name).collect(Collectors.joining("."));
        }
        if (term instanceof Opaque opaque) {
            return "OPAQUE(" + string(opaque.getText()) + ")";
        }
        return term instanceof FunctionCall call
                ? call(call)
                : literal(((Literal) term).getValue().orElse(null));
    }

    private static String call(FunctionCall call) {
        List<Term> arguments = call.getArguments();
        if (call.getName().equals("cast")
                && arguments.size() == 2
                && arguments.get(1) instanceof Literal literal
                && literal.getValue().orElse(null) instanceof String type
                && TYPE_NAME.matcher(type).matches()) {
            return "CAST(" + term(arguments.get(0)) + " AS " + type + ")";
        }
        StringJoiner text = new StringJoiner(", ", call.getName() + "(", ")");
        for (Term argument : arguments) {
            text.add(term(argument));
        }
        return text.toString();
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof String text) {
            return string(text);
        }
        if (value instanceof byte[] bytes) {
            return "X'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        }
        if (value instanceof Instant || value instanceof LocalDateTime) {
            return "TIMESTAMP '" + value + "'";
        }
        if (value instanceof Double) {
            return "DOUBLE '" + value + "'";
        }
        return String.valueOf(value).toUpperCase(Locale.ROOT);
    }

    private static String name(String name) {
        return PredicateTokens.isPlainName(name) ? name : SqlTokeniser.quote(name);
    }

    private static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
