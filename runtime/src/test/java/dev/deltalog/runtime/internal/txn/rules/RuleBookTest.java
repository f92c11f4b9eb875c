package dev.deltalog.runtime.internal.txn.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule has a case that fails without it. */
class RuleBookTest {
    static Stream<RuleCase> cases() {
        return Stream.of(
                        TableCases.cases(),
                        FileCases.cases(),
                        ColumnCases.cases(),
                        FeatureCases.cases(),
                        IcebergCases.cases())
                .flatMap(cases -> cases);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void holds(RuleCase sample, @TempDir Path folder) {
        sample.check(folder);
    }

    @Test
    void eachRuleHasACaseAndANameOfItsOwn() {
        List<String> names = RuleBook.chapters().stream()
                .flatMap(chapter -> chapter.rules().stream())
                .map(Rule::name)
                .toList();

        assertThat(names)
                .doesNotHaveDuplicates()
                .hasSameElementsAs(cases().map(RuleCase::rule).toList());
    }
}
