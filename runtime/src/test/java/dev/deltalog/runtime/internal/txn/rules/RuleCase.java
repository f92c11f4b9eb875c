package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.txn.rules.Edits.all;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLogOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A table, the commits that break one rule on it, and the nearest commit that does not. */
final class RuleCase {
    private final String rule;
    private final boolean isWarning;
    private final List<Consumer<TestTable>> history = new ArrayList<>();
    private final List<Edit> breaches = new ArrayList<>();
    private Optional<Edit> nearestValid = Optional.empty();
    private DeltaLogOptions options = DeltaLogOptions.defaults();

    private RuleCase(String rule, boolean isWarning) {
        this.rule = rule;
        this.isWarning = isWarning;
    }

    static RuleCase refusal(String rule) {
        return new RuleCase(rule, false);
    }

    static RuleCase warning(String rule) {
        return new RuleCase(rule, true);
    }

    /** Adds an earlier commit. Without any, the commits under test create the table. */
    RuleCase after(Edit... edits) {
        return on(table -> table.commit(edits));
    }

    RuleCase on(Consumer<TestTable> preparation) {
        history.add(preparation);
        return this;
    }

    RuleCase openedWith(DeltaLogOptions other) {
        options = other;
        return this;
    }

    RuleCase by(Edit... edits) {
        breaches.add(all(edits));
        return this;
    }

    RuleCase butNot(Edit... edits) {
        nearestValid = Optional.of(all(edits));
        return this;
    }

    String rule() {
        return rule;
    }

    void check(Path folder) {
        assertThat(breaches).isNotEmpty();
        TestTable table = prepared(folder.resolve("table"));
        for (int i = 0; i < breaches.size(); i++) {
            if (isWarning) {
                prepared(folder.resolve("warned" + i)).warns(rule, breaches.get(i));
            } else {
                table.refuses(rule, breaches.get(i));
            }
        }
        nearestValid.ifPresent(table::accepts);
    }

    @Override
    public String toString() {
        return rule;
    }

    private TestTable prepared(Path root) {
        TestTable table = new TestTable(root, options);
        history.forEach(step -> step.accept(table));
        return table;
    }
}
