<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <!-- A user's project, which .ci/install builds outside the checkout. -->
    <groupId>com.example</groupId>
    <artifactId>harvest</artifactId>
    <version>1</version>

    <properties>
        <maven.compiler.release>17</maven.compiler.release>
        <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>dev.windrow</groupId>
                <artifactId>windrow-bom</artifactId>
                <version>${windrow.version}</version>
                <type>pom</type>
                <scope>import</scope>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-core</artifactId>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <artifactId>maven-compiler-plugin</artifactId>
                <version>3.16.0</version>
            </plugin>
            <plugin>
                <artifactId>maven-dependency-plugin</artifactId>
                <version>3.11.0</version>
            </plugin>
            <plugin>
                <artifactId>maven-resources-plugin</artifactId>
                <version>3.5.0</version>
            </plugin>
        </plugins>
    </build>

    <profiles>
        <profile>
            <id>formats</id>
            <dependencies>
                <dependency>
                    <groupId>dev.windrow</groupId>
                    <artifactId>windrow-json</artifactId>
                </dependency>
                <dependency>
                    <groupId>dev.windrow</groupId>
                    <artifactId>windrow-parquet</artifactId>
                </dependency>
                <dependency>
                    <groupId>dev.windrow</groupId>
                    <artifactId>windrow-avro</artifactId>
                </dependency>
                <dependency>
                    <groupId>dev.windrow</groupId>
                    <artifactId>windrow-table</artifactId>
                </dependency>
                <dependency>
                    <groupId>org.slf4j</groupId>
                    <artifactId>slf4j-nop</artifactId>
                    <version>2.0.17</version>
                </dependency>
            </dependencies>
        </profile>
    </profiles>
</project>
