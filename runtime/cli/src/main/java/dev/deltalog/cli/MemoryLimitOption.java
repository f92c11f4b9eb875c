package dev.deltalog.cli;

import dev.deltalog.duckdb.Optimize;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option of the commands that optimize. */
final class MemoryLimitOption {
    @Option(
            names = "--memory-limit",
            order = 5,
            paramLabel = "SIZE",
            converter = EnoughMemory.class,
            description = "The most memory that DuckDB may take, besides the heap. The default is 2GB.")
    long bytes = Optimize.DEFAULT_MEMORY_LIMIT;

    static final class EnoughMemory implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            long size = new Converters.Size().convert(text);
            if (size < Optimize.LEAST_MEMORY_LIMIT) {
                throw new TypeConversionException(Text.bytes(size) + " is less than DuckDB needs. Give at least "
                        + Text.bytes(Optimize.LEAST_MEMORY_LIMIT) + ", with a unit, such as 512MB");
            }
            return size;
        }
    }
}
