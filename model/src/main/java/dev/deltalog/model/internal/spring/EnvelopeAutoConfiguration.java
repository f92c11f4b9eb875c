package dev.deltalog.model.internal.spring;

import dev.deltalog.model.Action;
import dev.deltalog.model.internal.json.FormWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** Spring tells Jackson a controller's declared type only if it is a container, so a lone action is wrapped here. */
@AutoConfiguration
@ConditionalOnClass(ResponseBodyAdvice.class)
public final class EnvelopeAutoConfiguration {
    @ControllerAdvice
    static final class EnvelopeAdvice implements ResponseBodyAdvice<Object> {
        @Override
        public boolean supports(MethodParameter returnType, Class<? extends HttpMessageConverter<?>> converter) {
            return true;
        }

        @Override
        public @Nullable Object beforeBodyWrite(
                @Nullable Object body,
                MethodParameter returnType,
                MediaType contentType,
                Class<? extends HttpMessageConverter<?>> converter,
                ServerHttpRequest request,
                ServerHttpResponse response) {
            if (!(body instanceof Action action)) {
                return body;
            }
            ResolvableType declared = ResolvableType.forMethodParameter(returnType);
            // Spring has already taken the body out of a ResponseEntity or a future.
            while (declared.hasGenerics()) {
                declared = declared.getGeneric(0);
            }
            return FormWriter.needsEnvelope(declared.toClass()) ? action.wrap() : action;
        }
    }
}
