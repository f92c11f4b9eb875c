package dev.deltalog.interop.engines.differential;

/** The valid tables on which Delta Spark 4.4 fails, whoever wrote them. */
final class SparkLimits {
    private SparkLimits() {}

    /** Spark reads and writes intervals, but refuses new metadata that has one. The rule interval-types warns of that. */
    static boolean canAlter(Table table) {
        return !table.schema().toJson().contains("\"interval ");
    }

    /** Spark fails to give Iceberg's field ids to a variant. */
    static boolean canWrite(Table table) {
        return !(table.isActive("icebergCompatV3") && table.isActive("variantType"));
    }

    /** To write a deletion vector, Spark reads its own column _metadata, which one of the table's would hide. */
    static boolean canDelete(Table table) {
        return canWrite(table) && !(table.isActive("deletionVectors") && Column.ROOT.has("_metadata", table.schema()));
    }
}
