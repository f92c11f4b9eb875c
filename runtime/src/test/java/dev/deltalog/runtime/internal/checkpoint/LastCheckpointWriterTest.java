package dev.deltalog.runtime.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LastCheckpointWriterTest {
    @Test
    void computesTheChecksumOfTheProtocolsExample() {
        String json = """
                {"k0": "'v 0'", "checksum": "ignored",
                 "k1": {"k2": 2, "k3": ["v3", [1, 2], {"k4": "v4", "k5": ["v5", "v6", "v7"]}]}}""";
        assertThat(LastCheckpointWriter.checksum(json)).isEqualTo("6a92d155a59bf2eecbd4b4ec7fd1f875");
    }
}
