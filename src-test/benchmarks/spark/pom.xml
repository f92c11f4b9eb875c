<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deltalog</groupId>
    <artifactId>deltalog-benchmarks</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>deltalog-benchmarks-spark</artifactId>
  <name>deltalog-benchmarks-spark</name>
  <description>The maintenance jobs on Delta Spark, which also writes the workloads' checkpoints.</description>

  <properties>
    <!-- Spark's Scala module for Jackson accepts only its own minor version. -->
    <jackson.version>2.20.0</jackson.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-benchmarks-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_4.1_2.13</artifactId>
      <version>4.4.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.1.1</version>
    </dependency>
  </dependencies>
</project>
