package dev.deltalog.interop.kryo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.suites.serialization.SampleTable;
import dev.deltalog.suites.serialization.SerializationContract;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.reflect.ClassTag;

/** Spark with {@code spark.serializer} set to Kryo, and nothing registered. */
class SparkKryoTest extends SerializationContract {
    private static final int FILES = 2_000;
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.serializer", KryoSerializer.class.getName())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .getOrCreate();

    private final SerializerInstance kryo =
            SPARK.sparkContext().env().serializer().newInstance();
    private final Map<Class<?>, Carrier> encoders = new HashMap<>();

    @Override
    protected Map<String, Carrier> carriers() {
        return Map.of(
                "KryoSerializer",
                sent -> kryo.deserialize(kryo.serialize(sent.value(), ClassTag.Any()), ClassTag.Any()),
                "Encoders.kryo",
                sent -> encoders.computeIfAbsent(sent.declared(), SparkKryoTest::encoderOf)
                        .carry(sent));
    }

    /** The conversion to a row and back that a data set makes, without a job for each value. */
    private static <T> Carrier encoderOf(Class<T> type) {
        ExpressionEncoder<T> encoder = ExpressionEncoder.apply((AgnosticEncoder<T>) Encoders.kryo(type));
        ExpressionEncoder.Serializer<T> toRow = encoder.createSerializer();
        ExpressionEncoder.Deserializer<T> fromRow = encoder.resolveAndBind(
                        encoder.resolveAndBind$default$1(), encoder.resolveAndBind$default$2())
                .createDeserializer();
        return sent -> fromRow.apply(toRow.apply(type.cast(sent.value())));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJobShufflesATablesFiles(boolean partitioned, @TempDir Path root) {
        Snapshot snapshot = SampleTable.create(root, FILES, partitioned);
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(SPARK.sparkContext());
        SerializableConfiguration conf = new SerializableConfiguration(spark.hadoopConfiguration());

        JavaRDD<AddFile> files = spark.parallelize(snapshot.scan().splits())
                .flatMap(split -> split.files(conf.value()).iterator())
                .groupBy(AddFile::getPartitionValues, 3)
                .flatMap(partition -> partition._2().iterator());
        List<AddFile> shuffled = SPARK.createDataset(files.rdd(), Encoders.kryo(AddFile.class))
                .repartition(2)
                .collectAsList();

        assertThat(shuffled).hasSize(FILES);
        assertThat(Set.copyOf(shuffled)).isEqualTo(snapshot.files().collect(Collectors.toSet()));
        assertThat(Set.copyOf(files.collect())).isEqualTo(Set.copyOf(shuffled));
    }
}
