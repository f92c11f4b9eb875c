package dev.deltalog.suites.serialization;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.internal.JavaSerialization;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.suites.types.Formula;
import dev.deltalog.suites.types.ModelArbitraries;
import dev.deltalog.suites.types.SampleLeaves;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Flink keeps these bytes in its savepoints. */
class KryoFormatTest {
    private final Kryo kryo = plainKryo();

    /** Kryo as Spark and Flink set it up: it takes any class, with or without a constructor. */
    static Kryo plainKryo() {
        Kryo kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        return kryo;
    }

    static Input written(Kryo kryo, Object value) {
        Output out = new Output(256, -1);
        kryo.writeClassAndObject(out, value);
        return new Input(out.toBytes());
    }

    @Test
    void aValueIsStoredAsItsJson() {
        byte[] frozen = "\1\31\0\0\0{\"appId\":\"a\",\"version\":3}".getBytes(UTF_8);
        SetTransaction txn = SetTransaction.builder().appId("a").version(3).build();
        Output out = new Output(256);

        kryo.writeObject(out, txn);

        assertThat(out.toBytes()).isEqualTo(frozen);
        assertThat(kryo.readObject(new Input(frozen), SetTransaction.class)).isEqualTo(txn);
    }

    @Test
    void aValueThatItsJsonDoesNotFullyDescribeStillArrivesEqual() {
        AddFile readWithoutTime = ActionJson.read("{\"add\":{\"path\":\"a\",\"size\":1}}")
                .getAdd()
                .orElseThrow();
        AddFile file = readWithoutTime.withModificationTime(5);

        assertThat(ActionJson.read(ActionJson.write(file)).unwrap()).isNotEqualTo(file);
        assertThat(kryo.readClassAndObject(written(kryo, file))).isEqualTo(file);
    }

    @Test
    void aSchemaNeedsNeitherAJacksonBindingNorJavaSerialization() {
        Formula formula = new ModelArbitraries(new SampleLeaves()).negation().sample();

        assertThat(formula).isNotInstanceOf(Serializable.class);
        assertThat(kryo.readClassAndObject(written(kryo, formula))).isEqualTo(formula);
    }

    @Test
    void aDamagedLengthAllocatesNothing() {
        byte[] array = JavaSerialization.write(new long[0]);
        ByteBuffer.wrap(array).putInt(array.length - Integer.BYTES, Integer.MAX_VALUE - 8);

        assertThatThrownBy(() -> kryo.readObject(framed(2, array.length, array), ScanSplit.class))
                .hasMessageContainingAll("the bytes are not a", "REJECTED");
        assertThatThrownBy(() -> kryo.readObject(framed(1, Integer.MAX_VALUE, array), ScanSplit.class))
                .hasMessageContaining("Buffer underflow");
        assertThatThrownBy(() -> kryo.readObject(framed(1, -1, array), ScanSplit.class))
                .hasMessageContaining("its length is -1");
    }

    @Test
    void aLargeValueArrivesWhole() {
        JsonValue large = JsonValue.of("ab".repeat(100_000));

        assertThat(kryo.readClassAndObject(written(kryo, large))).isEqualTo(large);
    }

    private static Input framed(int encoding, int length, byte[] content) {
        Output out = new Output(256, -1);
        out.writeByte(encoding);
        out.writeInt(length);
        out.writeBytes(content);
        return new Input(out.toBytes());
    }

    @Test
    void anotherSerializersBytesAreRefused() {
        assertThatThrownBy(() -> kryo.readObject(new Input(new byte[] {9, 9, 9, 9, 9}), AddFile.class))
                .hasMessageContaining("another Kryo serializer wrote these bytes");
    }
}
