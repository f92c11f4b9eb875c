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
  </dependencySets>
</assembly>
