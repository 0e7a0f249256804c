<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>windrow-iceberg</artifactId>
    <name>Windrow Iceberg</name>
    <description>Apache Iceberg tables, with no Spark and no Hadoop</description>

    <!-- There is no module-info, since Iceberg's jars share packages and so work only on the class path. -->
    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-parquet</artifactId>
            <version>${project.version}</version>
        </dependency>
        <dependency>
            <groupId>org.apache.iceberg</groupId>
            <artifactId>iceberg-core</artifactId>
            <version>${iceberg.version}</version>
        </dependency>
        <!-- iceberg-core gives it only for run time, but its classes have Avro's in their signatures. -->
        <dependency>
            <groupId>org.apache.avro</groupId>
            <artifactId>avro</artifactId>
            <version>1.12.2</version>
        </dependency>
    </dependencies>
</project>
