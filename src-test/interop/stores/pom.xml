<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deltalog</groupId>
    <artifactId>deltalog-interop</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>deltalog-interop-stores</artifactId>
  <name>deltalog-interop-stores</name>
  <description>One contract for the connectors of S3, Azure, GCS and HDFS.</description>

  <properties>
    <test>*Test</test>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-duckdb</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Each store's jars are declared in runtime/connectors, where the archive finds them too. -->
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-connector-s3</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-connector-azure</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-connector-gcs</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.deltalog</groupId>
      <artifactId>deltalog-unity-tests</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Each class path runs its own share of the tests that -Dtest names. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The class path of a service: the runtime as it comes, and the connectors. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <test>${test}, !HdfsTest</test>
              <classpathDependencyExcludes>org.apache.hadoop:hadoop-client-*</classpathDependencyExcludes>
              <systemPropertyVariables>
                <!-- Without it, the proxy and the stand-ins hold each answer back for 40 ms. -->
                <sun.net.httpserver.nodelay>true</sun.net.httpserver.nodelay>
              </systemPropertyVariables>
              <environmentVariables>
                <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
                <NO_GCE_CHECK>true</NO_GCE_CHECK>
              </environmentVariables>
            </configuration>
          </execution>
          <!-- The class path of a host with its own, shaded Hadoop, which the mini-cluster needs. -->
          <execution>
            <id>hdfs</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <test>${test}, !%regex[(?!.*HdfsTest).*]</test>
              <classpathDependencyExcludes>
                <exclude>org.apache.hadoop:hadoop-common</exclude>
                <exclude>org.apache.hadoop:hadoop-auth</exclude>
                <exclude>org.apache.hadoop:hadoop-aws</exclude>
                <exclude>org.apache.hadoop:hadoop-azure</exclude>
                <exclude>com.google.cloud.bigdataoss:*</exclude>
                <exclude>software.amazon.awssdk:*</exclude>
              </classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
