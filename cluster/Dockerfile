# Hadoop from its Maven artifacts. Nothing here names a processor type.
FROM python:3.15-slim-bookworm AS jars
# Java's package does not install without the folder of manuals, which slim images lack.
RUN mkdir -p /usr/share/man/man1 && apt-get update \
 && apt-get install -y --no-install-recommends openjdk-17-jdk-headless maven binutils
RUN jlink --strip-debug --no-header-files --no-man-pages --output /opt/java --add-modules \
java.se,jdk.unsupported,jdk.security.auth,jdk.management,jdk.crypto.ec,jdk.naming.dns,jdk.zipfs,\
jdk.charsets,jdk.net,jdk.httpserver,jdk.jcmd
WORKDIR /build
COPY pom.xml .
RUN mvn --batch-mode --quiet --strict-checksums package
COPY image/arrange_jars.py .
RUN python arrange_jars.py target /opt/hadoop/share/hadoop


FROM python:3.15-slim-bookworm AS runtime
RUN apt-get update \
 && apt-get install -y --no-install-recommends libnss-wrapper libstdc++6 procps \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --create-home hadoop \
 && install -d -o hadoop -g hadoop /data
COPY --from=jars /opt/java /opt/java
COPY --from=jars /opt/hadoop /opt/hadoop
ENV JAVA_HOME=/opt/java \
    HADOOP_HOME=/opt/hadoop \
    HADOOP_CONF_DIR=/opt/hadoop/etc/hadoop \
    HADOOP_USER_NAME=hadoop \
    LANG=C.UTF-8 \
    PATH=/opt/hadoop/bin:/opt/java/bin:$PATH


# Modes and links are set here, since a wheel or a zip of this folder keeps neither.
FROM python:3.15-slim-bookworm AS scripts
WORKDIR /opt/hadoop
COPY bin bin
COPY conf etc/hadoop
COPY node libexec/node
RUN for name in hdfs yarn mapred; do ln -s hadoop bin/$name; done \
 && install -D bin/container-java libexec/container-jvm/bin/java && rm bin/container-java \
 && python -m compileall -q --invalidation-mode unchecked-hash libexec \
 && chmod -R a+rX . && chmod a+x bin/*


# Most of a small job's time goes to loading classes. Run one, and note which are loaded.
FROM runtime AS rehearsal
COPY --from=scripts /opt/hadoop /opt/hadoop
COPY image/rehearse.sh /
RUN bash /rehearse.sh /classes.txt


FROM runtime
COPY --from=rehearsal /classes.txt /opt/hadoop/share/
RUN java -Xshare:dump -Xlog:disable -XX:+UseSerialGC \
    -XX:SharedClassListFile=/opt/hadoop/share/classes.txt \
    -XX:SharedArchiveFile=/opt/hadoop/share/classes.jsa -cp /opt/hadoop/share/hadoop/all.jar
COPY --from=scripts /opt/hadoop /opt/hadoop
USER 1000:1000
WORKDIR /home/hadoop
CMD ["hadoop-node", "master"]
