<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>windrow-jdbc</artifactId>
    <name>Windrow JDBC</name>
    <description>Databases as sources and sinks</description>

    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-core</artifactId>
            <version>${project.version}</version>
        </dependency>
        <!-- For COPY. Users bring the drivers that they need. -->
        <dependency>
            <groupId>org.postgresql</groupId>
            <artifactId>postgresql</artifactId>
            <version>${postgresql.version}</version>
            <optional>true</optional>
        </dependency>
        <!-- The compiler reads the driver's annotations. -->
        <dependency>
            <groupId>org.checkerframework</groupId>
            <artifactId>checker-qual</artifactId>
            <version>3.55.1</version>
            <scope>provided</scope>
        </dependency>
    </dependencies>
</project>
