package dev.deltalog.runtime.internal.jobs.unity;

import com.google.cloud.hadoop.util.AccessTokenProvider;
import org.apache.hadoop.conf.Configured;

/** Hands the catalog's token to Google's connector, which has no setting for a token itself. */
public final class GcsTokenProvider extends Configured implements AccessTokenProvider {
    @Override
    public AccessToken getAccessToken() {
        return new AccessToken(getConf().get(Cloud.GCS_TOKEN), null);
    }

    /** A new token comes with a new client. */
    @Override
    public void refresh() {}
}
