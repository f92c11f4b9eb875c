package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.txn.rules.RuleBook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's tables of features, properties and rules come from the registries. */
class RegistryPagesTest {
    private static final String PAGE = "features-and-rules.md";

    @Test
    void features() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Feature", "Reader", "Writer", "Needs", "Active", "Row duties"));
        for (Feature feature : Feature.values()) {
            FeatureSpec spec = feature.spec();
            rows.add(List.of(
                    code(Stream.of(spec.name, spec.previewName, spec.alias)
                            .filter(Objects::nonNull)
                            .distinct()),
                    Integer.toString(spec.readerVersion),
                    Integer.toString(spec.writerVersion),
                    code(spec.dependencies.stream().map(Feature::wireName)),
                    spec.isAlwaysActive ? "always" : switches(feature),
                    spec.rowDuty != null ? "yes" : ""));
        }
        GeneratedSection.check(PAGE, "features", GeneratedSection.table(rows));
    }

    @Test
    void properties() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Property", "Value", "Default", "Turns on"));
        for (TableProperty property : TableProperty.values()) {
            PropertySpec spec = property.spec();
            rows.add(List.of(
                    name(spec) + (spec.formerKey == null ? "" : ", formerly `" + spec.formerKey + "`"),
                    spec.type.equals(PropertyType.INTERVAL) ? "an interval" : spec.type.toString(),
                    spec.isStored ? code(Stream.ofNullable(spec.defaultText)) : "never stored",
                    spec.refusedFeature != null
                            ? "a feature that is refused"
                            : code(Stream.ofNullable(spec.feature).map(Feature::wireName))));
        }
        GeneratedSection.check(PAGE, "properties", GeneratedSection.table(rows));
    }

    @Test
    void rules() throws IOException {
        StringBuilder page = new StringBuilder();
        for (RuleBook.Chapter chapter : RuleBook.chapters()) {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("Rule", "Kind", "Says"));
            chapter.rules()
                    .forEach(rule -> rows.add(List.of(
                            "`" + rule.name() + "`",
                            rule.outcome() == Rule.Outcome.WARNING ? "warns when" : "requires",
                            rule.description())));
            page.append("\n### ").append(chapter.title()).append("\n");
            page.append(chapter.rules().isEmpty() ? "" : "\n" + GeneratedSection.table(rows));
            page.append(chapter.callerDuties().isEmpty() ? "" : "\nLeft to you:\n\n");
            chapter.callerDuties()
                    .forEach(duty -> page.append("- ").append(duty).append("\n"));
        }
        GeneratedSection.check(PAGE, "rules", page.toString());
    }

    private static String switches(Feature feature) {
        return Stream.of(
                        Stream.of(TableProperty.values())
                                .map(TableProperty::spec)
                                .filter(spec -> spec.feature == feature)
                                .map(spec -> "by " + name(spec)),
                        feature.spec().fieldKeys.stream().map(key -> "by a column with `" + key + "`"),
                        feature.spec().typeNames.stream().map(type -> "by a column of type `" + type + "`"))
                .flatMap(kind -> kind)
                .collect(Collectors.joining(", or "));
    }

    private static String name(PropertySpec spec) {
        return "`" + spec.key + (spec.isFamily() ? "NAME`" : "`");
    }

    private static String code(Stream<String> words) {
        return words.map(word -> "`" + word + "`").collect(Collectors.joining(", "));
    }
}
