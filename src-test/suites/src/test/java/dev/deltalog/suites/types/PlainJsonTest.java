package dev.deltalog.suites.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.suites.arbitraries.Sample;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Plain lines are read without Jackson. A leading tab is not plain, so it shows what Jackson makes of the same text. */
class PlainJsonTest {
    private static final List<String> PIECES = List.of(
            "\"",
            "\\",
            "{",
            "}",
            "[",
            "]",
            ",",
            ":",
            " ",
            "\n",
            "\r",
            "0",
            "-",
            ".",
            "e",
            "9223372036854775808",
            "null",
            "true",
            "é",
            "東",
            "\uFFFD",
            "\uD83D\uDE00",
            "\uD83D",
            "\\u00e9",
            "\\/",
            "\\\"",
            "\"x\":1,",
            "\"path\":\"p\",");

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.ofEveryType();
    }

    @Property(seed = "20261231", tries = 300)
    void bothReadersGiveTheSameValuesAndErrors(@ForAll("samples") Sample sample, @ForAll Random random) {
        for (int edits = 0; edits < 30; edits++) {
            byte[] lines = edited(sample.json() + "\n" + sample.json(), Math.min(edits, 1 + edits % 3), random)
                    .getBytes(UTF_8);
            if (edits % 10 == 9) {
                lines[random.nextInt(lines.length)] = (byte) (0x80 + random.nextInt(0x80));
            }
            assertThat(read(' ', lines, sample.codec()))
                    .as(new String(lines, UTF_8))
                    .isEqualTo(read('\t', lines, sample.codec()));
        }
    }

    @Property(seed = "20261231", tries = 3000)
    void bothReadersGiveTheSameStatistics(@ForAll Random random) {
        Metadata table = Metadata.builder()
                .schemaString(StructType.of()
                        .add("n", PrimitiveType.LONG)
                        .add("d", PrimitiveType.DOUBLE)
                        .add("s", PrimitiveType.STRING)
                        .toJson())
                .build();
        String stats = edited("""
        {"numRecords":12,"minValues":{"u":0,"v":-1.25e+7,"列":"東京","w":"x","n":-40,"y":1,"z":123456789,"d":1.5E-3,"s":"añ\\"東"},"other":[1,{"n":[]}],\
        "maxValues":{"n":9223372036854775807,"d":20,"s":"z/y"},"nullCount":{"n":0,"s":3},"tightBounds":true}""", random.nextInt(3), random);
        Function<String, List<Object>> figures = text -> {
            try {
                FileStatistics read = FileStatistics.parse(table, text);
                List<Object> all = new ArrayList<>(List.of(read.getNumRecords(), read.isTightBounds()));
                Stream.of("n", "d", "s")
                        .forEach(name -> all.addAll(List.of(read.min(name), read.max(name), read.nullCount(name))));
                return all;
            } catch (DeltaLogException e) {
                return List.of(e.getMessage());
            }
        };
        assertThat(figures.apply(" " + stats)).as(stats).isEqualTo(figures.apply("\t" + stats));
    }

    @Property(seed = "20261231", tries = 300)
    void bothWritersGiveTheSameText(@ForAll("samples") Sample sample) {
        assertThat(sample.codec().format(sample.value()))
                .isEqualTo(JsonStrings.format(out -> sample.codec().write(out, sample.value())));
    }

    @Property(seed = "20261231", tries = 1000)
    void bothWritersEscapeAlike(@ForAll Random random) {
        AddFile add = AddFile.builder()
                .path("p" + text(random))
                .size(1)
                .modificationTime(-1)
                .dataChange(true)
                .stats(text(random))
                .tags(StringMap.of("tag", text(random)))
                .build();

        assertThat(AddFileJson.CODEC.format(add))
                .isEqualTo(JsonStrings.format(out -> AddFileJson.CODEC.write(out, add)));
        assertThat(read(' ', Utf8.encodeJson(AddFileJson.CODEC.format(add)), AddFileJson.CODEC))
                .containsExactly(List.of(1, add));
    }

    /** Text of any length, made of a few kinds of characters. The later kinds are in few texts. */
    private static String text(Random random) {
        List<String> kinds =
                List.of("\"", "a", "plain text", "é", "\\", "/\u007f", "東京", "\uD83D\uDE00", "\uFFFD", "\n", "\uD83D");
        int used = 1 + Math.min(random.nextInt(kinds.size() + 2), random.nextInt(kinds.size()));
        return random.ints(random.nextInt(random.nextBoolean() ? 20 : 900), 0, used)
                .mapToObj(kinds::get)
                .collect(Collectors.joining());
    }

    @Property(seed = "20261231", tries = 500)
    void readsIntegersOfEveryLength(@ForAll Random random) {
        long version = random.nextLong() >> random.nextInt(Long.SIZE);
        SetTransaction action =
                SetTransaction.builder().appId("a").version(version).build();

        assertThat(read(' ', ActionJson.write(action).getBytes(UTF_8), SingleActionJson.CODEC))
                .containsExactly(List.of(1, action.wrap()));
    }

    private static String edited(String json, int edits, Random random) {
        StringBuilder text = new StringBuilder(json);
        for (int i = 0; i < edits; i++) {
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(2),
                    random.nextInt(4) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    private static List<Object> read(char first, byte[] lines, JsonCodec<?> codec) {
        byte[] bytes = ByteBuffer.allocate(1 + lines.length)
                .put((byte) first)
                .put(lines)
                .array();
        List<Object> results = new ArrayList<>();
        try (JsonDocuments documents = JsonDocuments.open(new ByteArrayInputStream(bytes), "lines")) {
            for (Object value; (value = documents.next(codec)) != null; ) {
                results.add(List.of(documents.line(), value));
            }
        } catch (DeltaLogException e) {
            results.add(e.getMessage());
        }
        return results;
    }
}
