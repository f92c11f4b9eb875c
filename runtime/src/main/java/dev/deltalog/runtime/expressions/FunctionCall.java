package dev.deltalog.runtime.expressions;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.internal.sql.PredicateTokens;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function of other terms, such as {@code year(day)}, with Spark SQL's meaning. A scan evaluates some functions. A call of
 * any other may have any value, and its predicate stays in the residual.
 *
 * <p>{@code CAST(x AS DATE)} is a call of {@code cast}, whose second argument is the type's name as a string.
 */
@DefaultSerializer(KryoValues.class)
public final class FunctionCall extends Term {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final Term[] arguments;

    FunctionCall(String name, List<Term> arguments) {
        super(1 + arguments.stream().mapToInt(Expression::depth).max().orElse(0));
        this.name = name.toLowerCase(Locale.ROOT);
        this.arguments = arguments.toArray(new Term[0]);
        if (!PredicateTokens.isPlainName(this.name) || this.name.equals("opaque")) {
            throw new ExpressionException(Texts.quote(name) + " cannot be the name of a function");
        }
    }

    /** The function's name, in lower case. */
    public String getName() {
        return name;
    }

    /** The arguments, in order. */
    public List<Term> getArguments() {
        return List.of(arguments);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FunctionCall that && name.equals(that.name) && Arrays.equals(arguments, that.arguments);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + Arrays.hashCode(arguments);
    }
}
