<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="yarn.scheduler.capacity.root.queues" value="default"/>
  <property name="yarn.scheduler.capacity.root.default.capacity" value="100"/>

  <!-- Three application masters a node at most; further jobs wait their turn. -->
  <property name="yarn.scheduler.capacity.maximum-am-resource-percent" value="0.34"/>

  <!-- Never wait for a better node, and take one task a heartbeat, so that tasks spread over workers. -->
  <property name="yarn.scheduler.capacity.node-locality-delay" value="0"/>
  <property name="yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled" value="false"/>
</configuration>
