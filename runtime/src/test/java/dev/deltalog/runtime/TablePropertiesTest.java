package dev.deltalog.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePropertiesTest {
    @Test
    void absentAndNullValuesTakeTheDefaults() {
        TableProperties properties = properties("delta.appendOnly", null);

        assertThat(properties.isAppendOnly()).isFalse();
        assertThat(properties.getCheckpointInterval()).isEqualTo(10);
        assertThat(properties.getLogRetention()).isEqualTo(Duration.ofDays(30));
        assertThat(properties.getDeletedFileRetention()).isEqualTo(Duration.ofDays(7));
        assertThat(properties.getSetTransactionRetention()).isEmpty();
        assertThat(properties.isExpiredLogCleanupEnabled()).isTrue();
        assertThat(properties.getColumnMappingMode()).isEqualTo(TableProperties.ColumnMappingMode.NONE);
    }

    @Test
    void checkpointsKeepStatisticsInOneFormByDefault() {
        TableProperties plain = properties("delta.appendOnly", null);
        TableProperties withoutJson = properties("delta.checkpoint.writeStatsAsJson", "false");

        assertThat(plain.isCheckpointStatsAsJson()).isTrue();
        assertThat(plain.isCheckpointStatsAsStruct()).isFalse();
        assertThat(withoutJson.isCheckpointStatsAsStruct()).isTrue();
    }

    @Test
    void readsValuesInEitherCaseAndUnderOlderNames() {
        TableProperties properties = properties(
                "delta.appendOnly", "TRUE",
                "delta.columnMapping.mode", "Id",
                "delta.enableChangeDataCapture", "true",
                "delta.inCommitTimestampEnablementVersion-preview", "7",
                "delta.constraints.positive", "id > 0");

        assertThat(properties.isAppendOnly()).isTrue();
        assertThat(properties.getColumnMappingMode()).isEqualTo(TableProperties.ColumnMappingMode.ID);
        assertThat(properties.isChangeDataFeedEnabled()).isTrue();
        assertThat(properties.getInCommitTimestampEnablementVersion()).contains(7L);
        assertThat(properties.getCheckConstraints()).isEqualTo(Map.of("positive", "id > 0"));
    }

    @ParameterizedTest
    @CsvSource({
        "interval 1 week, P7D",
        "30 DAYS, P30D",
        "INTERVAL  1 day 2 hours -30 minutes, PT25H30M",
        "interval 0 hours, PT0S",
        "1.5 seconds 1 millisecond 2 microseconds, PT1.501002S"
    })
    void readsIntervals(String text, Duration expected) {
        assertThat(properties("delta.logRetentionDuration", text).getLogRetention())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "delta.logRetentionDuration, interval 1 month",
        "delta.logRetentionDuration, interval",
        "delta.logRetentionDuration, 7",
        "delta.logRetentionDuration, -1 day",
        "delta.logRetentionDuration, 1.5 days",
        "delta.deletedFileRetentionDuration, 9223372036854775807 seconds",
        "delta.checkpointInterval, 0",
        "delta.checkpointInterval, 3000000000",
        "delta.checkpointPolicy, v3",
        "delta.columnMapping.mode, both",
        "delta.enableDeletionVectors, yes"
    })
    void aMalformedValueFailsOnlyItsOwnGetter(String key, String text) {
        TableProperties properties = properties(key, text);

        assertThatThrownBy(properties::validate)
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll(key, text);
        assertThat(properties.isAppendOnly()).isFalse();
    }

    private static TableProperties properties(String... keysAndValues) {
        return TableProperties.of(
                Metadata.builder().configuration(StringMap.of(keysAndValues)).build());
    }
}
