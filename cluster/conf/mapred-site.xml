<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="mapreduce.framework.name" value="yarn"/>
  <property name="mapreduce.application.classpath" value="/opt/hadoop/share/hadoop/all.jar,/opt/hadoop/etc/hadoop"/>
  <property name="mapreduce.jvm.add-opens-as-default" value="true"/>
  <property name="mapreduce.jobhistory.address" value="master:10020"/>
  <property name="mapreduce.jobhistory.admin.address" value="master:10033"/>
  <property name="mapreduce.jobhistory.webapp.address" value="master.localhost:19888"/>
  <property name="mapreduce.client.submit.file.replication" value="${dfs.replication}"/>

  <!-- The script does the work, so a task's JVM takes a quarter of its container. -->
  <property name="mapreduce.map.memory.mb" value="1024"/>
  <property name="mapreduce.reduce.memory.mb" value="1024"/>
  <property name="mapreduce.job.heap.memory-mb.ratio" value="0.25"/>
  <property name="yarn.app.mapreduce.am.resource.mb" value="512"/>
  <property name="yarn.app.mapreduce.am.command-opts" value="-Xmx192m"/>

  <!-- With few cores, a task that waits or repeats another only slows the rest. -->
  <property name="mapreduce.job.reduce.slowstart.completedmaps" value="1.0"/>
  <property name="mapreduce.map.speculative" value="false"/>
  <property name="mapreduce.reduce.speculative" value="false"/>

  <!-- On a cluster this small, polling often costs little and saves seconds. -->
  <property name="yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms" value="50"/>
  <property name="mapreduce.client.progressmonitor.pollinterval" value="50"/>
  <property name="mapreduce.client.completion.pollinterval" value="50"/>

  <!-- Give up soon on map output that a lost worker held. -->
  <property name="mapreduce.reduce.shuffle.connect.timeout" value="5000"/>
</configuration>
