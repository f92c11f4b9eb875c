package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.actions;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.add;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.adds;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.open;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CheckpointMetadata;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.StringMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetLogWriterTest {
    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD"})
    void writesRowGroupsWithEachCodec(CompressionCodec codec) {
        List<AddFile> files =
                IntStream.range(0, 25).mapToObj(i -> add("f" + i).build()).toList();
        ParquetLogFile file =
                open(write(CheckpointFormat.CLASSIC.withCodec(codec).withRowGroupRows(10), files));

        assertThat(file.pieces()).containsExactly(new RowRange(0, 10), new RowRange(10, 20), new RowRange(20, 25));
        assertThat(adds(file)).isEqualTo(files);
    }

    @Test
    void anEmptyFileIsValidAndTheStreamStaysOpen() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("closed");
            }
        };
        assertThat(new ParquetLogWriter(out, CheckpointFormat.SIDECAR).finish()).isEqualTo(out.size());
        assertThat(actions(open(out.toByteArray()))).isEmpty();
        assertThat(open(out.toByteArray()).pieces()).isEmpty();
    }

    @Test
    void tombstonesLoseTheirStatisticsAndTags() {
        RemoveFile bare = RemoveFile.builder().path("a").dataChange(true).build();
        RemoveFile full = bare.withStats("{}").withTags(StringMap.of("k", "v"));
        assertThat(actions(open(write(CheckpointFormat.CLASSIC, List.of(full)))))
                .containsExactly(bare);
    }

    @Test
    void aLargeValueSurvives() {
        AddFile file = add("a").stats("é".repeat(3 << 20)).build();
        assertThat(adds(open(write(CheckpointFormat.CLASSIC, List.of(file)))).equals(List.of(file)))
                .isTrue();
    }

    @Test
    void anActionWithoutAColumnIsRefused() {
        assertThatThrownBy(() ->
                        write(CheckpointFormat.V2, List.of(CommitInfo.builder().build())))
                .hasMessageContaining("no column for CommitInfo");
        assertThatThrownBy(() -> write(
                        CheckpointFormat.CLASSIC,
                        List.of(CheckpointMetadata.builder().version(1).build())))
                .hasMessageContaining("no column for CheckpointMetadata");
        assertThatThrownBy(() -> write(
                        CheckpointFormat.SIDECAR,
                        List.of(SetTransaction.builder().appId("a").version(1).build())))
                .hasMessageContaining("no column for SetTransaction");
    }

    @Test
    void halfASurrogatePairIsNotTurnedIntoAQuestionMark() {
        assertThatThrownBy(() ->
                        write(CheckpointFormat.CLASSIC, List.of(add("a\uD83D").build())))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("surrogate pair");
    }
}
