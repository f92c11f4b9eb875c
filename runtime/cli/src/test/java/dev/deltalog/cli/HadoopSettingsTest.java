package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
    private static final String ENDPOINT = "fs.s3a.endpoint";
    private static final String REGION = "fs.s3a.endpoint.region";
    private static final String PATH_STYLE = "fs.s3a.path.style.access";
    private static final String PROVIDER = "fs.s3a.aws.credentials.provider";
    private static final Map<String, String> GENERAL =
            Map.of("AWS_ENDPOINT_URL", "http://general.example", "AWS_DEFAULT_REGION", "eu-west-1");

    @Test
    void takesTheEndpointAndTheRegionFromTheEnvironment() {
        Configuration settings = with(Map.of());

        assertThat(settings.get(ENDPOINT)).isEqualTo("http://general.example");
        assertThat(settings.get(REGION)).isEqualTo("eu-west-1");
        assertThat(settings.get(PATH_STYLE)).isEqualTo("true");
        assertThat(settings.get(PROVIDER)).endsWith(".DefaultCredentialsProvider");
    }

    @Test
    void theMoreParticularVariableWinsUnlessItIsBlank() {
        Configuration particular =
                with(Map.of("AWS_ENDPOINT_URL_S3", "http://s3.example\r", "AWS_REGION", "eu-north-1"));
        Configuration blank = with(Map.of("AWS_ENDPOINT_URL_S3", "", "AWS_REGION", " "));

        assertThat(particular.get(ENDPOINT)).isEqualTo("http://s3.example");
        assertThat(particular.get(REGION)).isEqualTo("eu-north-1");
        assertThat(blank.get(ENDPOINT)).isEqualTo("http://general.example");
        assertThat(blank.get(REGION)).isEqualTo("eu-west-1");
    }

    @Test
    void givesUpSoonUnlessThrottledOrToldOtherwise() {
        String limit = "fs.s3a.retry.limit";
        String throttleLimit = "fs.s3a.retry.throttle.limit";

        assertThat(with(Map.of()).get(limit)).isEqualTo("2");
        assertThat(with(Map.of()).get(throttleLimit)).isEqualTo(new Configuration().get(throttleLimit));
        assertThat(HadoopSettings.of(List.of(), Map.of(limit, "7"), GENERAL).get(limit))
                .isEqualTo("7");
    }

    @Test
    void endpointsCanBeSwitchedOff() {
        Configuration settings = with(Map.of("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "true"));

        assertThat(settings.get(ENDPOINT)).isNull();
        assertThat(settings.get(PATH_STYLE)).isEqualTo("false");
    }

    @Test
    void filesAndOptionsOverrideTheEnvironment(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("site.xml"),
                "<configuration><property name='%s' value='http://file.example'/></configuration>".formatted(ENDPOINT));

        Configuration settings =
                HadoopSettings.of(List.of(file.toFile()), Map.of(REGION, "us-west-2", PROVIDER, "Mine"), GENERAL);

        assertThat(settings.get(ENDPOINT)).isEqualTo("http://file.example");
        assertThat(settings.get(PATH_STYLE)).isEqualTo("false");
        assertThat(settings.get(REGION)).isEqualTo("us-west-2");
        assertThat(settings.get(PROVIDER)).isEqualTo("Mine");
    }

    private static Configuration with(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(GENERAL);
        environment.putAll(variables);
        return HadoopSettings.of(List.of(), Map.of(), environment);
    }
}
