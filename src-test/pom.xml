<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deltalog</groupId>
    <artifactId>deltalog-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>deltalog-src-test</artifactId>
  <packaging>pom</packaging>
  <name>deltalog-src-test</name>
  <description>Cross-module suites. Never published.</description>

  <modules>
    <module>suites</module>
    <module>unity</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <profiles>
    <profile>
      <id>interop</id>
      <modules>
        <module>interop</module>
      </modules>
    </profile>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
    <profile>
      <id>fuzz</id>
      <modules>
        <module>fuzz</module>
      </modules>
    </profile>
    <profile>
      <id>minimized</id>
      <modules>
        <module>minimized</module>
      </modules>
    </profile>
  </profiles>
</project>
