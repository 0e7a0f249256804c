<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>examples</artifactId>
    <name>Windrow examples</name>
    <description>Single-file jobs, and the test of the manual's code</description>

    <properties>
        <errorprone.options>-Xep:DefaultPackage:OFF</errorprone.options>
        <maven.install.skip>true</maven.install.skip>
        <maven.deploy.skip>true</maven.deploy.skip>
    </properties>

    <!-- The command brings every library module, so this code sees what it would under ./windrow run. -->
    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-cli</artifactId>
            <version>${project.version}</version>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>servers</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
    </dependencies>

    <build>
        <sourceDirectory>${project.basedir}</sourceDirectory>
        <plugins>
            <plugin>
                <artifactId>maven-compiler-plugin</artifactId>
                <configuration>
                    <includes>
                        <include>*.java</include>
                    </includes>
                </configuration>
            </plugin>
        </plugins>
    </build>
</project>
