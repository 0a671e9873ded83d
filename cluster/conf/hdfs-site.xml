<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="dfs.namenode.name.dir" value="file:///data/name"/>
  <property name="dfs.datanode.data.dir" value="file:///data/blocks"/>
  <property name="dfs.replication" value="${env.MRLAB_WORKERS:-1}"/>
  <property name="dfs.namenode.rpc-bind-host" value="0.0.0.0"/>

  <!-- Web pages listen on loopback alone, behind node/gateway.py. -->
  <property name="dfs.namenode.http-address" value="master.localhost:9870"/>
  <property name="dfs.namenode.http-bind-host" value="127.0.0.1"/>
  <property name="dfs.datanode.http.address" value="127.0.0.1:9864"/>
  <property name="dfs.webhdfs.rest-csrf.enabled" value="true"/>
  <property name="dfs.webhdfs.rest-csrf.methods-to-ignore" value="GET,HEAD"/>

  <!-- A kill loses no closed file, and a lost block never keeps HDFS in safe mode. -->
  <property name="dfs.datanode.synconclose" value="true"/>
  <property name="dfs.namenode.safemode.threshold-pct" value="0"/>
  <property name="dfs.namenode.safemode.min.datanodes" value="1"/>
  <property name="dfs.namenode.safemode.extension" value="0"/>
  <property name="dfs.namenode.lease-hard-limit-sec" value="120"/>

  <!-- A lost worker is avoided after 6 s and declared dead after 30 s. -->
  <property name="dfs.heartbeat.interval" value="1"/>
  <property name="dfs.namenode.heartbeat.recheck-interval" value="10000"/>
  <property name="dfs.namenode.stale.datanode.interval" value="6000"/>
  <property name="dfs.namenode.avoid.read.stale.datanode" value="true"/>
  <property name="dfs.namenode.avoid.write.stale.datanode" value="true"/>
  <property name="dfs.namenode.redundancy.considerLoad" value="false"/>
  <property name="dfs.client.block.write.replace-datanode-on-failure.policy" value="NEVER"/>

  <!-- Closing a file waits for this at least once. -->
  <property name="dfs.client.block.write.locateFollowingBlock.initial.delay.ms" value="5"/>
  <property name="dfs.client.block.write.locateFollowingBlock.retries" value="13"/>

  <!-- By default a DataNode refuses every write once its disk has under 1 GB free. -->
  <property name="dfs.datanode.round-robin-volume-choosing-policy.additional-available-space" value="0"/>

  <!-- Blocks may be small enough to cut a book into several. -->
  <property name="dfs.namenode.fs-limits.min-block-size" value="4096"/>
  <property name="dfs.namenode.top.enabled" value="false"/>
</configuration>
