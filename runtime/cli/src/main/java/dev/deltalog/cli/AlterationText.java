package dev.deltalog.cli;

import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.follow.Alteration;
import dev.deltalog.runtime.follow.AlterationKind;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Says in one line how a table's definition differs. */
final class AlterationText {
    private AlterationText() {}

    static String of(Alteration alteration) {
        String name = alteration.getName();
        String subject = switch (alteration.getKind()) {
            case COLUMN, COLUMN_METADATA -> "column " + name;
            case COLUMN_NAME -> "name of column " + name;
            case COLUMN_ORDER -> name.isEmpty() ? "order of columns" : "order of fields in " + name;
            case PROPERTY -> "property " + name;
            case FEATURE -> "feature " + name;
            case FIELD -> name;
        };
        // A column's name says nothing about its type, but the table's format has options.
        boolean isSetting =
                alteration.getKind() == AlterationKind.PROPERTY || alteration.getKind() == AlterationKind.FIELD;
        UnaryOperator<String> shown = value -> isSetting ? Secrets.shown(name, value) : value;
        Optional<String> before = alteration.getBefore().map(shown);
        Optional<String> after = alteration.getAfter().map(shown);
        if (before.isPresent() && after.isPresent()) {
            return "~ " + subject + ": " + before.get() + " -> " + after.get();
        }
        return (after.isPresent() ? "+ " : "- ") + subject + ": "
                + after.or(() -> before).orElse("");
    }
}
