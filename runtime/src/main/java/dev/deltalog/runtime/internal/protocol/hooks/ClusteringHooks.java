package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.runtime.internal.protocol.ClusteringDomain;

/** The clustering columns decide which statistics a new file needs. */
public final class ClusteringHooks implements FeatureHooks {
    @Override
    public boolean rechecksAfter(String domain) {
        return domain.equals(ClusteringDomain.NAME);
    }
}
