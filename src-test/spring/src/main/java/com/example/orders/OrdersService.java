package com.example.orders;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves the table that {@code --table} names. Neither Jackson nor springdoc is told anything about deltalog. */
@SpringBootApplication
@RestController
public class OrdersService {
    private final DeltaLog log;

    OrdersService(@Value("${table}") String table) {
        log = DeltaLog.forTable(new Configuration(), table);
    }

    public static void main(String[] args) {
        SpringApplication.run(OrdersService.class, args);
    }

    @GetMapping("/files")
    List<AddFile> files(@RequestParam Expression where) {
        try (Stream<AddFile> files = log.snapshot().scan().filter(where).files()) {
            return files.toList();
        }
    }

    @GetMapping("/definition")
    List<Action> definition() {
        Snapshot snapshot = log.snapshot();
        return List.of(snapshot.getProtocol(), snapshot.getMetadata());
    }

    @GetMapping("/protocol")
    Action protocol() {
        return log.snapshot().getProtocol();
    }
}
