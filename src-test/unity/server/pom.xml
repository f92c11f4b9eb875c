<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.deltalog</groupId>
  <artifactId>deltalog-unity-server</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <description>The class path of .ci/with-unity. It has no parent, so that the server gets its own libraries.</description>

  <dependencies>
    <dependency>
      <groupId>io.unitycatalog</groupId>
      <artifactId>unitycatalog-server</artifactId>
      <version>${unity.version}</version>
    </dependency>
  </dependencies>
</project>
