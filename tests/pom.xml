<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>dev.windrow</groupId>
        <artifactId>windrow-parent</artifactId>
        <version>0.1.0-SNAPSHOT</version>
    </parent>

    <artifactId>tests</artifactId>
    <name>Windrow behaviour tests</name>
    <description>One suite, through the public API, for every engine</description>

    <properties>
        <maven.install.skip>true</maven.install.skip>
    </properties>

    <dependencies>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-core</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-json</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-avro</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-table</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-s3</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>servers</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>dev.windrow</groupId>
            <artifactId>windrow-spark</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <!-- Spark's version, which comes before Avro's on a cluster too. -->
        <dependency>
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-databind</artifactId>
            <version>2.21.2</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>com.tngtech.archunit</groupId>
            <artifactId>archunit</artifactId>
            <version>1.5.1</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>tools.jackson.core</groupId>
            <artifactId>jackson-databind</artifactId>
            <version>${jackson.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>org.duckdb</groupId>
            <artifactId>duckdb_jdbc</artifactId>
            <version>${duckdb.version}</version>
            <scope>test</scope>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <artifactId>maven-surefire-plugin</artifactId>
                <executions>
                    <!-- The same suite again. Only this run has Spark's libraries on its class path. -->
                    <execution>
                        <id>spark</id>
                        <goals>
                            <goal>test</goal>
                        </goals>
                        <configuration>
                            <skip>${skipSpark}</skip>
                            <argLine>${spark.jvm.options}</argLine>
                            <systemPropertiesFile>${maven.multiModuleProjectDirectory}/config/spark-tests.properties</systemPropertiesFile>
                            <environmentVariables>
                                <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
                                <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
                                <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                                <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
                            </environmentVariables>
                            <excludedGroups>embedded</excludedGroups>
                            <reportNameSuffix>spark</reportNameSuffix>
                            <additionalClasspathDependencies>
                                <dependency>
                                    <groupId>org.apache.spark</groupId>
                                    <artifactId>spark-core_2.13</artifactId>
                                    <version>${spark.version}</version>
                                </dependency>
                            </additionalClasspathDependencies>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>
</project>
