package dev.deltalog.runtime.internal.sql;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.WireSchema;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;

/** In JSON, an expression is its SQL text. */
public final class SqlForm implements JsonForm<Expression> {
    @Override
    public JsonValue write(Expression expression) {
        return JsonValue.of(expression.toString());
    }

    @Override
    public Expression read(JsonValue json) {
        return Expressions.parse(JsonForm.string(json));
    }

    @Override
    public WireSchema jsonSchema(Class<?> type) {
        return WireSchema.ofString(type, "An expression in SQL, such as id > 3.");
    }
}
