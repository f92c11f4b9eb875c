package dev.deltalog.runtime.expressions;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A predicate divided into partition predicates and data predicates. A row matches the whole exactly when it matches
 * every predicate of both.
 */
public final class PredicateSplit {
    private final List<Expression> metadataPredicates;
    private final List<Expression> dataPredicates;

    private PredicateSplit(List<Expression> metadataPredicates, List<Expression> dataPredicates) {
        this.metadataPredicates = List.copyOf(metadataPredicates);
        this.dataPredicates = List.copyOf(dataPredicates);
    }

    /** A split into the given parts. */
    public static PredicateSplit of(List<Expression> metadataPredicates, List<Expression> dataPredicates) {
        return new PredicateSplit(metadataPredicates, dataPredicates);
    }

    /**
     * The predicates on partition columns alone: first those that the predicate states, then those that its data
     * predicates imply.
     */
    public List<Expression> getMetadataPredicates() {
        return metadataPredicates;
    }

    /** The predicates that need a file's rows. */
    public List<Expression> getDataPredicates() {
        return dataPredicates;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PredicateSplit that
                && metadataPredicates.equals(that.metadataPredicates)
                && dataPredicates.equals(that.dataPredicates);
    }

    @Override
    public int hashCode() {
        return Objects.hash(metadataPredicates, dataPredicates);
    }

    @Override
    public String toString() {
        return "PredicateSplit{metadata=" + metadataPredicates + ", data=" + dataPredicates + "}";
    }
}
