package dev.windrow.internal.s3;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/**
 * Sends requests with the SDK's default configuration and retries. Its exceptions are put into our own words and never
 * passed on, as they may quote the access key or what was signed.
 */
final class Requests {
    /** An answer that is no success, and that only the caller can make sense of. */
    static final class Refusal extends IOException {
        final int status;

        Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;
    static final int CONDITION_FAILED = 412;
    static final int RANGE_NOT_SATISFIABLE = 416;
    static final int NOT_IMPLEMENTED = 501;
    static final int ATTEMPTS = 10;

    private static final int FORBIDDEN = 403;
    private static final Set<String> BAD_CREDENTIALS =
            Set.of("InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken");
    private static final BackoffStrategy BACKOFF =
            BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(3));

    /** The client sends on the caller's thread. */
    private static final ThreadLocal<AtomicInteger> SENT = ThreadLocal.withInitial(AtomicInteger::new);

    private @Nullable S3Client client;

    <T> T send(ObjectKey key, Function<S3Client, T> request) throws IOException {
        SENT.get().set(0);
        try {
            return request.apply(client(key));
        } catch (AwsServiceException e) {
            throw refused(key, e);
        } catch (AbortedException e) {
            throw new InterruptedIOException("Interrupted in a request for " + key);
        } catch (SdkException | UncheckedIOException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException("S3 gave no answer for " + key + " in " + SENT.get() + " attempts: " + cause
                    + ". Check the network, and AWS_ENDPOINT_URL if it is set");
        }
    }

    /** Whether this thread's last request went out more than once, so that an unanswered copy may have had effect. */
    static boolean wasRepeated() {
        return SENT.get().get() > 1;
    }

    /** Waits before an attempt that the SDK does not make for us. */
    static void backOff(int attempt) throws InterruptedIOException {
        try {
            Thread.sleep(BACKOFF.computeDelay(attempt).toMillis());
        } catch (InterruptedException e) {
            throw Transfers.interrupted();
        }
    }

    private static IOException refused(ObjectKey key, AwsServiceException answer) {
        String code = answer.awsErrorDetails() == null
                ? null
                : answer.awsErrorDetails().errorCode();
        if ("NoSuchBucket".equals(code)) {
            throw new Failure("There is no bucket \"" + key.bucket() + "\" for " + key
                    + ". Check its name and AWS_ENDPOINT_URL, or create it.");
        } else if (code != null && BAD_CREDENTIALS.contains(code)) {
            throw new Failure("S3 did not accept the credentials for " + key + " (" + code + "). Check or renew"
                    + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, the profile or the role.");
        } else if (answer.statusCode() == FORBIDDEN) {
            return new AccessDeniedException(
                    key.toString(), null, "S3 denied the request. Check what these credentials may do in the bucket");
        } else if (answer.statusCode() == NOT_FOUND && (code == null || code.equals("NoSuchKey"))) {
            return new NoSuchFileException(key.toString());
        }
        return new Refusal(
                answer.statusCode(),
                "S3 answered " + answer.statusCode() + (code == null ? "" : " " + code) + " for " + key);
    }

    private synchronized S3Client client(ObjectKey key) {
        if (client == null) {
            S3EndpointProvider endpoints = S3EndpointProvider.defaultProvider();
            client = S3Client.builder()
                    .httpClientBuilder(UrlConnectionHttpClient.builder())
                    .credentialsProvider(credentials(key))
                    .region(region())
                    .crossRegionAccessEnabled(true)
                    // A server that was named seldom has a host name for each bucket.
                    .endpointProvider(asked -> endpoints.resolveEndpoint(
                            asked.endpoint() == null ? asked : asked.copy(copy -> copy.forcePathStyle(true))))
                    // Not every store knows the newer checksums.
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                    .addPlugin(LegacyMd5Plugin.create())
                    .overrideConfiguration(settings -> settings.addExecutionInterceptor(new Counter())
                            .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                    .maxAttempts(SdkSystemSetting.AWS_MAX_ATTEMPTS
                                            .getIntegerValue()
                                            .orElse(ATTEMPTS))
                                    .circuitBreakerEnabled(false)
                                    .backoffStrategy(BACKOFF)
                                    .throttlingBackoffStrategy(BACKOFF)
                                    .build()))
                    .build();
        }
        return client;
    }

    private static DefaultCredentialsProvider credentials(ObjectKey key) {
        DefaultCredentialsProvider chain = DefaultCredentialsProvider.builder().build();
        try {
            chain.resolveCredentials();
            return chain;
        } catch (SdkException e) {
            throw new Failure("No AWS credentials were found for " + key + ". Set AWS_ACCESS_KEY_ID and"
                    + " AWS_SECRET_ACCESS_KEY, name a profile in AWS_PROFILE, or run with a role.");
        }
    }

    /** Any region will do to begin with, since S3 says where a bucket is. */
    private static Region region() {
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException e) {
            return Region.US_EAST_1;
        }
    }

    private static final class Counter implements ExecutionInterceptor {
        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            SENT.get().incrementAndGet();
        }
    }
}
