<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>

  <files>
    <file>
      <source>src/main/bin/deltalog</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <!-- The script asks which shell reads it. -->
    <file>
      <source>${project.build.directory}/completion</source>
      <destName>completion/deltalog.bash</destName>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/completion</source>
      <destName>completion/deltalog.zsh</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../..</directory>
      <outputDirectory/>
      <includes>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <include>*:*:jar</include>
      </includes>
      <excludes>
        <exclude>dev.deltalog:deltalog-connector-*</exclude>
        <exclude>org.duckdb:duckdb_jdbc</exclude>
      </excludes>
      <fileMode>0644</fileMode>
    </dependencySet>
    <dependencySet>
      <outputDirectory>connectors</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <include>dev.deltalog:deltalog-connector-*</include>
      </includes>
      <fileMode>0644</fileMode>
    </dependencySet>
    <!-- DuckDB's driver copies a native library that is on the class path to a temporary file, at every start.
         Without one there, it loads the one that lies beside its classes' folder. -->
    <dependencySet>
      <outputDirectory>duckdb/classes</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.duckdb:duckdb_jdbc</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>libduckdb_java.*</exclude>
        </excludes>
      </unpackOptions>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
    <dependencySet>
      <outputDirectory>duckdb</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.duckdb:duckdb_jdbc</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <!-- The start script does not run on Windows. -->
        <includes>
          <include>libduckdb_java.so_linux_*</include>
          <include>libduckdb_java.so_osx_*</include>
        </includes>
      </unpackOptions>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
