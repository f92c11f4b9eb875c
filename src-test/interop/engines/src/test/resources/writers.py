"""The Python half of the tests.

    writers.py write FOLDER WRITER...   writes seeded random files with each writer, into FOLDER/WRITER
    writers.py judge TABLE...           compares each table's logged statistics with its rows, and reads it with delta-rs
    writers.py read TABLE               prints the rows that delta-rs reads, with colons between their values

`judge` prints a line for each table, with the kinds of statistics that it has. It fails if one is false.
"""
import datetime
import decimal
import json
import math
import os
import random
import shutil
import struct
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

decimal.getcontext().prec = 80
FILES, ROWS, GROUP, PAGE = 8, 5000, 2048, 100
LEVELS = ["a unused", "high", "low", "middle", "z unused", "é"]
ENUM = pa.dictionary(pa.int32(), pa.string())
DAY = 86_400_000_000
YEARS = (-719_162 * DAY, 2_932_897 * DAY - 1)


def between(low, high):
    """Makes a source of values for one chunk. Its range is often narrow, so that chunks differ in their bounds."""
    def source(rng):
        near = (max(low, -1000), min(high, 1000))
        a, b = sorted(rng.randint(*rng.choice([(low, high), near])) for _ in "ab")
        return lambda: rng.choice([low, high]) if rng.random() < 1e-4 else rng.randint(a, b)
    return source


def mapped(source, change):
    def changed(rng):
        value = source(rng)
        return lambda: change(value())
    return changed


def floats(rng):
    number = between(-10**9, 10**9)(rng)
    odd, share = rng.choice([math.nan, math.nan, math.inf, -math.inf, 0.0, -0.0]), rng.choice([0, 0, 0, 0.3, 1])
    return lambda: odd if rng.random() < share else number() / 7


def texts(rng):
    start = rng.choice(["", "m", "é" * 20, "x" * 31, "\U0010ffff" * 20, "y" * 300])
    return lambda: start + "".join(rng.choices("az~\x7fé\uffff😀", k=rng.randint(0, 4)))


def levels(rng):
    used = rng.sample(["high", "low", "middle", "é"], rng.randint(1, 2))
    return lambda: rng.choice(used)


def structs(rng):
    x, y, e = (sometimes_null(rng, source) for source in (between(-99, 99), texts, levels))
    return lambda: {"x": x(), "deep": None if rng.random() < 0.1 else {"y": y(), "e": e()}}


def sometimes_null(rng, source):
    value, share = source(rng), rng.choice([0, 0, 0.01, 0.5, 1])
    return lambda: None if rng.random() < share else value()


def decimals(precision, scale):
    unscaled = between(1 - 10**precision, 10**precision - 1)
    return pa.decimal128(precision, scale), mapped(unscaled, lambda n: decimal.Decimal(n).scaleb(-scale))


COLUMNS = {
    **{f"i{n}": (pa.type_for_alias(f"int{n}"), between(-2**(n - 1), 2**(n - 1) - 1)) for n in (8, 16, 32, 64)},
    **{f"u{n}": (pa.type_for_alias(f"uint{n}"), between(0, 2**n - 1)) for n in (8, 16, 32, 64)},
    "f32": (pa.float32(), floats), "f64": (pa.float64(), floats),
    "d9": decimals(9, 2), "d18": decimals(18, 0), "d24": decimals(24, 3), "d38": decimals(38, 10),
    "text": (pa.string(), texts), "level": (ENUM, levels),
    "bytes": (pa.binary(), mapped(texts, str.encode)), "flag": (pa.bool_(), mapped(between(0, 1), bool)),
    "day": (pa.date32(), between(-800_000, 3_000_000)),
    "instant": (pa.timestamp("us", "UTC"), between(YEARS[0] - 9000 * DAY, YEARS[1] + 9000 * DAY)),
    "millis": (pa.timestamp("ms", "UTC"), between(-10**12, 10**13)),
    "wall": (pa.timestamp("us"), between(*YEARS)),
    "s": (pa.struct({"x": pa.int32(), "deep": pa.struct({"y": pa.string(), "e": ENUM})}), structs),
    "list": (pa.list_(pa.int32()), mapped(between(0, 3), lambda n: [n, None][:n])),
    "pairs": (pa.map_(pa.string(), pa.int64()), mapped(between(0, 9), lambda n: [("k", n)])),
}


def random_table(seed):
    """Chunks end inside pages and row groups. Each has its own range, share of nulls and dictionary."""
    rng = random.Random(seed)
    rows = ROWS if seed % 2 else rng.choice([1, 3, 300])
    columns = {"id": pa.array(range(rows), pa.int64())}
    for name, (kind, source) in COLUMNS.items():
        chunks, left = [], rows
        while left:
            size, value = min(left, rng.choice([1, 150, 700, 3000])), sometimes_null(rng, source)
            values = [value() for _ in range(size)]
            if kind == ENUM:
                names = rng.sample(LEVELS, len(LEVELS))
                codes = pa.array([v and names.index(v) for v in values], pa.int32())
                chunks.append(pa.DictionaryArray.from_arrays(codes, names))
            elif name == "s":
                # Arrow cannot write an empty dictionary below a null.
                chunks.append(pa.array([{"deep": {"e": "z unused"}}, *values], kind).slice(1))
            else:
                chunks.append(pa.array(values, kind))
            left -= size
        columns[name] = pa.chunked_array(chunks)
    return pa.table(columns)


def without_dictionaries(table):
    plain = {"level": pa.string(), "s": pa.struct({"x": pa.int32(), "deep": pa.struct({"y": pa.string(), "e": pa.string()})})}
    return pa.table({name: pa.array(table[name].to_pylist(), plain[name]) if name in plain else table[name]
                     for name in table.column_names})


def write_pyarrow(table, path, seed):
    pq.write_table(table, path, row_group_size=GROUP, data_page_size=PAGE, write_batch_size=PAGE, store_schema=False,
                   use_dictionary=seed % 4 != 3, data_page_version="2.0" if seed % 3 == 0 else "1.0")


def write_duckdb(table, path, seed):
    import duckdb
    connection = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    connection.register("source", without_dictionaries(table))
    connection.execute(f"CREATE TYPE level AS ENUM ({str(LEVELS)[1:-1]})")
    connection.execute(f"COPY (SELECT * REPLACE (level::level AS level) FROM source) TO '{path}' (ROW_GROUP_SIZE {GROUP})")


def write_polars(table, path, seed):
    import polars
    frame = polars.from_arrow(without_dictionaries(table).drop(["pairs"])).cast({"level": polars.Enum(LEVELS)})
    frame.write_parquet(path, row_group_size=GROUP, data_page_size=PAGE)


def write_fastparquet(table, path, seed):
    import fastparquet
    import pandas
    nullable = {pa.type_for_alias(f"{sign.lower()}int{n}"): pandas.api.types.pandas_dtype(f"{sign}Int{n}")
                for sign in ("", "U") for n in (8, 16, 32, 64)}
    names = [name for name in table.column_names if name[-1].isdigit() and name[0] != "d"]
    frame = without_dictionaries(table).select(["id", *names, "text", "level", "millis"]).to_pandas(types_mapper=nullable.get)
    frame = frame.astype({"text": object, "level": pandas.CategoricalDtype(pandas.Index(LEVELS, dtype=object))})
    fastparquet.writer.MAX_PAGE_SIZE = 20 * PAGE
    fastparquet.write(str(path), frame, row_group_offsets=GROUP, stats=True, object_encoding="utf8")


def write_deltars(table, path, seed):
    import deltalake
    scratch = path.with_suffix(".table")
    signed = without_dictionaries(table).drop(["u8", "u16", "u32", "u64"])
    # delta-rs cannot write a time beyond the years that it can read.
    signed = signed.drop(["day", "instant"]).append_column("day", table["wall"].cast(pa.date32()))
    properties = deltalake.WriterProperties(max_row_group_size=GROUP, data_page_row_count_limit=PAGE, write_batch_size=PAGE)
    deltalake.write_deltalake(scratch, signed.take(table["id"]), writer_properties=properties,
                              configuration={"delta.dataSkippingNumIndexedCols": "0"})
    next(scratch.glob("*.parquet")).rename(path)
    shutil.rmtree(scratch)


def write(folder, *writers):
    for seed in range(FILES):
        table = random_table(seed)
        for writer in writers:
            Path(folder, writer).mkdir(parents=True, exist_ok=True)
            globals()["write_" + writer](table, Path(folder, writer, f"{seed}.parquet"), seed)


def flat(stats, prefix=""):
    for name, value in stats.items():
        yield from flat(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def compare(side, logged, column):
    """The kind of a logged statistic, and whether it is true of the column. Only a string's bound may be wide."""
    kind = column.type
    if side == "nullCount":
        return "nulls", logged == column.null_count
    extreme = min if side == "minValues" else max
    if pa.types.is_temporal(kind):
        # Python reads only the years 0001 to 9999.
        since = datetime.datetime.fromisoformat(logged).replace(tzinfo=None) - datetime.datetime(1970, 1, 1)
        if pa.types.is_date(kind):
            return "times", since.days == extreme(column.drop_null().cast(pa.int32()).to_pylist())
        ticks = extreme(column.drop_null().cast(pa.int64()).to_pylist())
        return "times", since // datetime.timedelta(milliseconds=1) == ticks // {"ms": 1, "us": 1000}[kind.unit]
    values = column.drop_null().to_pylist()
    if isinstance(logged, str):
        return "strings", bool(values) and extreme(logged, *values) == logged
    if pa.types.is_floating(kind):
        number = struct.unpack("f", struct.pack("f", logged))[0] if kind == pa.float32() else float(logged)
        return "floats", number == extreme(values, key=lambda v: (math.isnan(v), v))
    return "decimals" if pa.types.is_decimal(kind) else "integers", logged == extreme(values)


def judge(*tables):
    import deltalake
    faults = []
    for root in map(Path, tables):
        kinds, ids = set(), []
        lines = (root / "_delta_log" / f"{0:020}.json").read_text(encoding="utf-8").split("\n")
        for add in filter(None, (json.loads(line).get("add") for line in lines if line)):
            stats = json.loads(add["stats"], parse_float=decimal.Decimal)
            rows = pq.ParquetFile(root / add["path"], coerce_int96_timestamp_unit="us").read().flatten().flatten()
            ids += zip(rows["id"].to_pylist(), rows["i32"].to_pylist())
            assert stats["numRecords"] == len(rows), add
            for side in ("minValues", "maxValues", "nullCount"):
                for name, logged in flat(stats.get(side, {})):
                    kind, true = compare(side, logged, rows[name])
                    kinds.add(kind)
                    if not true:
                        faults.append(f"{root / add['path']}: {side}.{name} is not {logged!r}")
        table = deltalake.DeltaTable(root)
        query = deltalake.QueryBuilder().register("t", table)
        assert pa.table(query.execute("SELECT * FROM t").read_all()).num_rows == len(ids), root
        wanted = sorted(row for row, number in ids if number is not None and number > 500)
        for found in (pa.table(query.execute("SELECT id FROM t WHERE i32 > 500").read_all()),
                      table.to_pyarrow_dataset().to_table(columns=["id"], filter=pc.field("i32") > 500)):
            assert sorted(found["id"].to_pylist()) == wanted, root
        print(" ".join([f"{root}:", *sorted(kinds)]))
    if faults:
        sys.exit("\n".join(faults))


def read(root):
    import deltalake
    table = deltalake.DeltaTable(root)
    rows = table.to_pyarrow_table().sort_by("id").to_pylist()
    query = deltalake.QueryBuilder().register("t", table)
    assert pa.table(query.execute("SELECT * FROM t ORDER BY id").read_all()).to_pylist() == rows
    for row in rows:
        print(":".join("null" if value is None else str(value) for value in row.values()))


if __name__ == "__main__":
    {"write": write, "judge": judge, "read": read}[sys.argv[1]](*sys.argv[2:])
    # After a scan of a delta-rs table, Arrow's threads sometimes abort an ordinary exit.
    sys.stdout.flush()
    os._exit(0)
