<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>servers</artifactId>
    <name>Windrow test servers</name>
    <description>Starts real servers on loopback for tests and benchmarks</description>

    <properties>
        <maven.install.skip>true</maven.install.skip>
    </properties>
</project>
