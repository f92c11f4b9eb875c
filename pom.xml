<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.deltalog</groupId>
  <artifactId>deltalog-parent</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>

  <name>deltalog</name>
  <description>The typed model of the Delta Lake transaction log for the JVM.</description>
  <inceptionYear>2026</inceptionYear>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
      <distribution>repo</distribution>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The deltalog contributors</name>
    </developer>
  </developers>

  <modules>
    <module>generator</module>
    <module>model</module>
    <module>runtime/hadoop</module>
    <module>runtime</module>
    <module>runtime/duckdb</module>
    <module>runtime/cli</module>
    <module>runtime/connectors</module>
    <module>runtime/archive</module>
    <module>src-test</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-02T00:00:00Z</project.build.outputTimestamp>

    <aircompressor.version>2.0.3</aircompressor.version>
    <aws.version>2.59.7</aws.version>
    <commons-text.version>1.14.0</commons-text.version>
    <duckdb.version>1.5.6.0</duckdb.version>
    <gcs-connector.version>4.0.4</gcs-connector.version>
    <hadoop.version>3.5.0</hadoop.version>
    <immutables.version>2.12.2</immutables.version>
    <jackson.version>2.23.0</jackson.version>
    <jackson3.version>3.3.0</jackson3.version>
    <kryo.version>5.7.1</kryo.version>
    <parquet.version>1.18.2</parquet.version>
    <roaringbitmap.version>1.6.30</roaringbitmap.version>
    <picocli.version>4.7.7</picocli.version>
    <slf4j.version>2.0.20</slf4j.version>
    <snappy.version>1.1.10.12</snappy.version>

    <!-- Each published module overrides this with its own Java module name. -->
    <module.name>dev.deltalog.unpublished</module.name>
    <errorprone.flags>-XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.flags>
    <nullaway.flags>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.deltalog</nullaway.flags>
    <!-- The corpus suites are skipped, with a reason, when this folder is absent. See docs/contributing.md. -->
    <deltalog.shared>${maven.multiModuleProjectDirectory}/../shared</deltalog.shared>
    <test.jvm.args>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.jvm.args>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.deltalog</groupId>
        <artifactId>deltalog-generator</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deltalog</groupId>
        <artifactId>deltalog-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deltalog</groupId>
        <artifactId>deltalog-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deltalog</groupId>
        <artifactId>deltalog-duckdb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deltalog</groupId>
        <artifactId>deltalog-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>tools.jackson.core</groupId>
        <artifactId>jackson-databind</artifactId>
        <version>${jackson3.version}</version>
      </dependency>
      <dependency>
        <groupId>org.immutables</groupId>
        <artifactId>value-annotations</artifactId>
        <version>${immutables.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${maven.multiModuleProjectDirectory}</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
          <executions>
            <execution>
              <id>sources</id>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <executions>
            <execution>
              <id>javadoc</id>
              <goals>
                <goal>jar</goal>
              </goals>
              <configuration>
                <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
                <doclint>all,-missing</doclint>
                <detectOfflineLinks>false</detectOfflineLinks>
                <legacyMode>true</legacyMode>
                <quiet>true</quiet>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
          <executions>
            <!-- What a user of the module gets with it. The suites weigh it, and run programs on it alone. -->
            <execution>
              <id>user-class-path</id>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <excludeTypes>pom</excludeTypes>
                <!-- The optional dependencies. -->
                <excludeGroupIds>tools.jackson.core</excludeGroupIds>
                <outputFile>${project.build.directory}/user-class-path.txt</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <compilerArgs>
              <!-- Left out: unclaimed annotations, class files that name annotations absent at run time, and
                   serial ids, since values are serializable within one version only. -->
              <arg>-Xlint:all,-processing,-classfile,-serial</arg>
              <!-- Linking indified string concatenation costs a new JVM tens of milliseconds. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
          <configuration>
            <argLine>${test.jvm.args}</argLine>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <systemPropertyVariables>
              <deltalog.root>${maven.multiModuleProjectDirectory}</deltalog.root>
              <deltalog.version>${project.version}</deltalog.version>
              <deltalog.shared>${deltalog.shared}</deltalog.shared>
              <org.slf4j.simpleLogger.defaultLogLevel>error</org.slf4j.simpleLogger.defaultLogLevel>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.seeds.whenfixed = ALLOW
                jqwik.reporting.onlyfailures = true
                jqwik.database =
                jqwik.tries.default = 200
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The linters. They always run, unless -Dquick asks for a bare build, as the launcher does. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.flags} ${nullaway.flags}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The oldest supported libraries: those that Spark 3.5.0 ships. CI runs the compiled tests on them. -->
    <profile>
      <id>oldest</id>
      <properties>
        <aircompressor.version>0.25</aircompressor.version>
        <commons-text.version>1.10.0</commons-text.version>
        <hadoop.version>3.3.4</hadoop.version>
        <jackson.version>2.15.2</jackson.version>
        <parquet.version>1.13.1</parquet.version>
        <roaringbitmap.version>0.9.45</roaringbitmap.version>
        <slf4j.version>2.0.7</slf4j.version>
        <snappy.version>1.1.10.3</snappy.version>
      </properties>
    </profile>

    <!-- `mvn -Prefresh` rewrites the committed copies of what the generator derives. See model/pom.xml. -->
    <profile>
      <id>refresh</id>
      <build>
        <defaultGoal>process-classes</defaultGoal>
      </build>
    </profile>

    <!-- The launcher's build. It keeps to its own folder, so that `mvn verify` never reuses unlinted classes. -->
    <profile>
      <id>cli</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/cli</directory>
      </build>
    </profile>
  </profiles>
</project>
