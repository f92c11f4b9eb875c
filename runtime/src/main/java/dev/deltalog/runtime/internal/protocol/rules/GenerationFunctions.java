package dev.deltalog.runtime.internal.protocol.rules;

import java.util.Set;

/** The functions that Delta Spark accepts in a generated column. It refuses to alter a table that uses another. */
final class GenerationFunctions {
    private static final Set<String> NAMES = Set.of("""
            abs acos acosh add_months aggregate array array_contains array_distinct array_except array_intersect
            array_join array_max array_min array_position array_remove array_repeat array_sort array_union
            arrays_overlap arrays_zip ascii asin asinh assert_true atan atan2 atanh base64 bigint bin binary
            bit_count bit_length boolean bround btrim cardinality cast cbrt ceil ceiling char char_length
            character_length charindex chr coalesce concat concat_ws conv cos cosh cot crc32 date date_add date_diff
            date_format date_part date_sub date_trunc dateadd datediff datepart day dayofmonth dayofweek dayofyear
            decimal decode degrees div double e element_at elt encode exists exp expm1 extract factorial filter
            find_in_set flatten float floor forall format_number format_string from_csv from_json from_unixtime
            from_utc_timestamp get_json_object greatest hash hex hour hypot if iff ifnull initcap instr int isnan
            isnotnull isnull json_tuple last_day lcase least left len length levenshtein like ln locate log log10
            log1p log2 lower lpad ltrim make_date make_interval make_timestamp map map_concat map_entries map_filter
            map_from_arrays map_from_entries map_keys map_values map_zip_with md5 minute mod month months_between
            named_struct nanvl negative next_day now nullif nvl nvl2 octet_length overlay parse_url pi pmod position
            positive pow power printf quarter radians reduce regexp regexp_extract regexp_like regexp_replace repeat
            replace reverse right rint rlike round rpad rtrim schema_of_csv schema_of_json second sentences sequence
            sha sha1 sha2 shiftleft shiftright shiftrightunsigned sign signum sin sinh size slice smallint
            sort_array soundex space split sqrt str_to_map string struct substr substring substring_index tan tanh
            timestamp timestampadd timestampdiff tinyint to_csv to_date to_json to_timestamp to_unix_timestamp
            to_utc_timestamp transform transform_keys transform_values translate trim trunc try_cast typeof ucase
            unbase64 unhex unix_timestamp upper weekday weekofyear window xpath xpath_boolean xpath_double
            xpath_float xpath_int xpath_long xpath_number xpath_short xpath_string xxhash64 year zip_with
            """.split("\\s+"));

    private GenerationFunctions() {}

    static boolean contains(String name) {
        return NAMES.contains(name);
    }
}
