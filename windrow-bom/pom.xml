<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>windrow-bom</artifactId>
    <packaging>pom</packaging>
    <name>Windrow bill of materials</name>
    <description>One version for all of Windrow's modules</description>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-core</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-json</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-parquet</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-avro</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-table</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-s3</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-jdbc</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-iceberg</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-spark</artifactId>
                <version>${project.version}</version>
            </dependency>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-cli</artifactId>
                <version>${project.version}</version>
            </dependency>
        </dependencies>
    </dependencyManagement>
</project>
