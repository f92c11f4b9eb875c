<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deltalog</groupId>
    <artifactId>deltalog-benchmarks</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>deltalog-benchmarks-harness</artifactId>
  <name>deltalog-benchmarks-harness</name>
  <description>Makes the workloads, runs each library in its own JVM and prints the comparison.</description>
</project>
