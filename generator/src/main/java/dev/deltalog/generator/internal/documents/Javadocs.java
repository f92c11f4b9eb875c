package dev.deltalog.generator.internal.documents;

import java.util.Arrays;
import java.util.List;

/** Turns the description in a doc comment into Markdown. */
final class Javadocs {
    private Javadocs() {}

    /** The paragraphs before the block tags, each on one line. */
    static List<String> paragraphs(String javadoc) {
        String description = javadoc.split("(?m)^\\s*@\\w", 2)[0]
                .replaceAll("\\s+", " ")
                .replaceAll("\\{@link(?:plain)? [^ (}]+(?:\\([^)]*\\))? ([^}]+)}", "$1")
                .replaceAll("\\{@link(?:plain)? #([^}]+)}", "`$1`")
                .replaceAll("\\{@link(?:plain)? ([^#}]+)#([^}]+)}", "`$1.$2`")
                .replaceAll("\\{@(?:code|link|linkplain) ((?:[^{}]|\\{[^{}]*})+)}", "`$1`");
        return Arrays.stream(description.split("<p>"))
                .map(String::strip)
                .filter(paragraph -> !paragraph.isEmpty())
                .toList();
    }
}
