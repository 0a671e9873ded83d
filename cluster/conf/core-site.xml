<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="fs.defaultFS" value="hdfs://master:9000"/>
  <property name="hadoop.tmp.dir" value="/tmp/hadoop"/>
  <property name="hadoop.http.staticuser.user" value="hadoop"/>
  <property name="hadoop.security.group.mapping" value="org.apache.hadoop.security.ShellBasedUnixGroupsMapping"/>
  <property name="io.file.buffer.size" value="65536"/>

  <!-- Find a starting daemon at once, and give up on a dead one in seconds. -->
  <property name="ipc.client.connect.retry.interval" value="100"/>
  <property name="ipc.client.connect.max.retries" value="30"/>
  <property name="ipc.client.connect.timeout" value="3000"/>
  <property name="ipc.client.connect.max.retries.on.timeouts" value="2"/>
</configuration>
