/** Reads and writes {@code s3://} paths. It has no API: being present is enough. */
module dev.windrow.s3 {
    requires dev.windrow;
    requires org.apache.commons.io;
    requires software.amazon.awssdk.auth;
    requires software.amazon.awssdk.awscore;
    requires software.amazon.awssdk.core;
    requires software.amazon.awssdk.endpoints;
    requires software.amazon.awssdk.http;
    requires software.amazon.awssdk.http.urlconnection;
    requires software.amazon.awssdk.identity.spi;
    requires software.amazon.awssdk.regions;
    requires software.amazon.awssdk.retries;
    requires software.amazon.awssdk.retries.api;
    requires software.amazon.awssdk.services.s3;
    requires software.amazon.awssdk.utils;

    provides dev.windrow.internal.storage.Stores.Provider with
            dev.windrow.internal.s3.S3Provider;
}
