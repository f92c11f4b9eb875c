<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deltalog</groupId>
    <artifactId>deltalog-src-test</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>deltalog-interop</artifactId>
  <packaging>pom</packaging>
  <name>deltalog-interop</name>
  <description>Tests against real peers and stores. Each module is one class path.</description>

  <modules>
    <module>engines</module>
    <module>flink</module>
    <module>flink-2</module>
    <module>spark-kryo</module>
    <module>spark35</module>
    <module>stores</module>
  </modules>

  <properties>
    <spark.version>4.1.1</spark.version>
  </properties>
</project>
