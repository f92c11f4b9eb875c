package dev.deltalog.suites.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Markdown page and its Java blocks. */
record Page(Path file, String text, List<Block> blocks) {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:^ *<!--((?:(?!-->).)*)-->\\s*?)?^ *```java *\\n(.*?)^ *```");

    /**
     * @param line where the code starts in the page
     * @param directive the HTML comment directly above the block, or the empty string
     */
    record Block(int line, String directive, String code) {
        private static final String TESTED_IN = "tested in ";
        private static final String SETUP = "setup:";
        private static final String BROKEN_BY = "broken by:";

        boolean isQuoted() {
            return directive.startsWith(TESTED_IN);
        }

        String quotedFile() {
            return directive.substring(TESTED_IN.length()).strip();
        }

        /** The start of the upgrade step that excuses a block of an earlier release. */
        Optional<String> excuse() {
            return directive.startsWith(BROKEN_BY)
                    ? Optional.of(directive.substring(BROKEN_BY.length()).strip())
                    : Optional.empty();
        }

        boolean runs() {
            return !directive.equals("compile only");
        }

        String setup() {
            return directive.startsWith(SETUP) ? directive.substring(SETUP.length()) : "";
        }
    }

    Page withoutExcusedBlocks() {
        return new Page(
                file,
                text,
                blocks.stream().filter(block -> block.excuse().isEmpty()).toList());
    }

    static Page read(Path file) throws IOException {
        String text = Files.readString(file);
        List<Block> blocks = BLOCK.matcher(text)
                .results()
                .map(match -> new Block(
                        (int) text.substring(0, match.start(2)).lines().count() + 1,
                        match.group(1) == null ? "" : match.group(1).strip(),
                        match.group(2)))
                .toList();
        return new Page(file, text, blocks);
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
