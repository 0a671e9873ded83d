<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="yarn.resourcemanager.hostname" value="master"/>
  <property name="yarn.nodemanager.aux-services" value="mapreduce_shuffle"/>
  <property name="yarn.application.classpath" value="/opt/hadoop/share/hadoop/all.jar,/opt/hadoop/etc/hadoop"/>
  <property name="yarn.nodemanager.admin-env" value="JAVA_HOME=/opt/hadoop/libexec/container-jvm,MALLOC_ARENA_MAX=2"/>
  <property name="yarn.nodemanager.env-whitelist" value="JAVA_HOME,HADOOP_HOME,HADOOP_CONF_DIR,PATH,LANG,TZ,MRLAB_WORKERS"/>

  <!-- Room for two application masters and three tasks, which really use about a quarter of it. -->
  <property name="yarn.nodemanager.resource.memory-mb" value="4608"/>
  <property name="yarn.scheduler.minimum-allocation-mb" value="256"/>
  <property name="yarn.scheduler.maximum-allocation-mb" value="4096"/>
  <property name="yarn.nodemanager.vmem-check-enabled" value="false"/>

  <!-- Web pages listen on loopback alone, behind node/gateway.py. -->
  <property name="yarn.resourcemanager.webapp.address" value="master.localhost:8088"/>
  <property name="yarn.nodemanager.webapp.address" value="127.0.0.1:8042"/>
  <property name="yarn.resourcemanager.webapp.rest-csrf.enabled" value="true"/>
  <property name="yarn.webapp.enable-rest-app-submissions" value="false"/>

  <property name="yarn.log-aggregation-enable" value="true"/>
  <property name="yarn.log-aggregation.retain-seconds" value="604800"/>
  <property name="yarn.log.server.url" value="http://master.localhost:19888/jobhistory/logs"/>
  <property name="yarn.nodemanager.log-container-debug-info.enabled" value="false"/>

  <!-- A laptop's disk is often over 90% full, which by default stops all jobs. -->
  <property name="yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage" value="100"/>
  <property name="yarn.nodemanager.localizer.cache.target-size-mb" value="256"/>

  <!-- The tasks of a lost worker run again after 30 s, not 10 minutes. -->
  <property name="yarn.nm.liveness-monitor.expiry-interval-ms" value="30000"/>

  <!-- On a cluster this small, polling often costs little and saves seconds. -->
  <property name="yarn.resourcemanager.nodemanagers.heartbeat-interval-ms" value="50"/>
  <property name="yarn.client.application-client-protocol.poll-interval-ms" value="50"/>
  <property name="yarn.resourcemanager.connect.retry-interval.ms" value="200"/>
  <property name="yarn.resourcemanager.connect.max-wait.ms" value="2000"/>
  <property name="yarn.client.nodemanager-connect.retry-interval-ms" value="500"/>
  <property name="yarn.client.nodemanager-connect.max-wait-ms" value="1000"/>
</configuration>
