package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.jobs.unity.messages.CreateTableRequest;
import dev.deltalog.runtime.internal.jobs.unity.messages.CreateTableRequestJson;
import dev.deltalog.runtime.internal.jobs.unity.messages.CredentialsResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.CredentialsResponseJson;
import dev.deltalog.runtime.internal.jobs.unity.messages.LoadTableResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.LoadTableResponseJson;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableRequest;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableRequestJson;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableResponseJson;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableRequirement;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableUpdate;
import dev.deltalog.runtime.internal.jobs.unity.messages.UpdateTableRequest;
import dev.deltalog.runtime.internal.jobs.unity.messages.UpdateTableRequestJson;
import java.io.IOException;
import java.util.List;

/** The calls of the Delta API that concern one table. Failures mean what {@link Endpoint} says. */
public record TableApi(Endpoint endpoint, TableName name) {
    public LoadTableResponse load() throws IOException {
        try {
            return read(LoadTableResponseJson.CODEC, endpoint.send("look up " + name, name.tablePath(), null));
        } catch (Refusal refusal) {
            throw refusal.isNotFound() ? new TableNotFoundException(String.valueOf(refusal.getMessage())) : refusal;
        }
    }

    /** Fails if the name has passed to another table. */
    public LoadTableResponse load(String tableId) throws IOException {
        LoadTableResponse table = load();
        String id = table.getMetadata().getTableUuid();
        if (!id.equals(tableId)) {
            throw new TableNotFoundException(
                    "The table " + name + " was dropped and recreated since it was looked up: its id was " + tableId
                            + ", and is now " + id + ". Look it up again");
        }
        return table;
    }

    public StagingTableResponse stage() throws IOException {
        String request = StagingTableRequestJson.CODEC.format(
                StagingTableRequest.builder().name(name.table()).build());
        return read(
                StagingTableResponseJson.CODEC,
                endpoint.askForCredentials("create " + name, name.schemaPath() + "/staging-tables", request));
    }

    void create(CreateTableRequest request) throws IOException {
        endpoint.send("create " + name, name.schemaPath() + "/tables", CreateTableRequestJson.CODEC.format(request));
    }

    void update(String deed, String tableId, List<TableUpdate> updates) throws IOException {
        UpdateTableRequest request = UpdateTableRequest.builder()
                .addRequirements(TableRequirement.builder()
                        .type("assert-table-uuid")
                        .uuid(tableId)
                        .build())
                .updates(updates)
                .build();
        endpoint.send(deed + " " + name, name.tablePath(), UpdateTableRequestJson.CODEC.format(request));
    }

    public CredentialsResponse credentials(boolean toWrite) throws IOException {
        String path = name.tablePath() + "/credentials?operation=" + (toWrite ? "READ_WRITE" : "READ");
        String deed = "get credentials to " + (toWrite ? "write " : "read ") + name;
        return read(CredentialsResponseJson.CODEC, endpoint.askForCredentials(deed, path, null));
    }

    CredentialsResponse stagingCredentials(String tableId) throws IOException {
        String path = "/staging-tables/" + TableName.escape(tableId) + "/credentials";
        return read(
                CredentialsResponseJson.CODEC,
                endpoint.askForCredentials("get credentials to create " + name, path, null));
    }

    private <T> T read(JsonCodec<T> codec, String body) throws IOException {
        try {
            return codec.parse(body, "the answer");
        } catch (DeltaLogException e) {
            // The parser's message is dropped, because it may quote a secret.
            throw new IOException(
                    "the answer of " + endpoint + " about " + name + " is not one of Unity Catalog's Delta API");
        }
    }
}
