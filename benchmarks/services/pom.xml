<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <relativePath>../../pom.xml</relativePath>
    </parent>

    <artifactId>benchmarks-services</artifactId>
    <name>Windrow benchmarks on servers</name>
    <description>Jobs on S3, databases and Iceberg, apart so that their libraries reach no other benchmark</description>

    <properties>
        <maven.install.skip>true</maven.install.skip>
    </properties>

    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-parquet</artifactId>
            <version>${project.version}</version>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-s3</artifactId>
            <version>${project.version}</version>
            <scope>runtime</scope>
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
            <artifactId>servers</artifactId>
            <version>${project.version}</version>
        </dependency>
        <dependency>
            <groupId>org.slf4j</groupId>
            <artifactId>slf4j-nop</artifactId>
            <version>2.0.17</version>
            <scope>runtime</scope>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <!-- Gathers the run-time jars under the parent's launcher profile. -->
            <plugin>
                <artifactId>maven-dependency-plugin</artifactId>
            </plugin>
        </plugins>
    </build>
</project>
