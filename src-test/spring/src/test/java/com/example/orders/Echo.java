package com.example.orders;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.type.TypeDescription;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A controller that answers with the value that it was sent, in each way that controllers declare one. */
public abstract class Echo<T> {
    /** The controller for one type, below that type's name. */
    static Class<?> of(Class<?> type) {
        return new ByteBuddy()
                .subclass(TypeDescription.Generic.Builder.parameterizedType(Echo.class, type)
                        .build())
                .annotateType(
                        AnnotationDescription.Builder.ofType(RestController.class)
                                .build(),
                        AnnotationDescription.Builder.ofType(RequestMapping.class)
                                .defineArray("value", "/" + type.getName())
                                .build())
                .make()
                .load(Echo.class.getClassLoader())
                .getLoaded();
    }

    @PostMapping("/one")
    public T one(@RequestBody T value) {
        return value;
    }

    @PostMapping("/later")
    public CompletableFuture<ResponseEntity<T>> later(@RequestBody T value) {
        return CompletableFuture.completedFuture(ResponseEntity.ok(value));
    }

    @PostMapping("/list")
    public List<T> list(@RequestBody List<T> values) {
        return values;
    }

    @GetMapping("/text")
    public T text(@RequestParam T value) {
        return value;
    }
}
