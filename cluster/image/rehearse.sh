#!/bin/bash
# Starts a cluster, runs a job on it, and writes the name of each class that any JVM loaded to $1.
set -euo pipefail

mkdir /tmp/loaded
echo '-XX:DumpLoadedClassList=/tmp/loaded/%p' >>"$HADOOP_CONF_DIR/jvm.options"
sed -i -E 's/\bmaster(\.localhost)?([:"])/localhost\2/' "$HADOOP_CONF_DIR"/*-site.xml

hadoop-node master --no-gateway >/tmp/node.log 2>&1 &
trap 'tail -n 50 /tmp/node.log' ERR
hadoop-node health --wait 300

seq 1000 | hadoop fs -put - numbers
echo 'exec cat' >/tmp/copy.sh
timeout 600 mapred streaming -files /tmp/copy.sh -input numbers -output copied \
    -mapper 'sh copy.sh' -combiner cat -reducer cat -numReduceTasks 2 2>>/tmp/node.log
hadoop fs -ls copied
hadoop fs -cat 'copied/part-*' | wc -l
yarn application -list -appStates ALL
kill %1
wait || true

# A list's last line may be cut short, and the ids are particular to each list.
for list in /tmp/loaded/*; do sed '$d' "$list"; done |
    grep -v -e '^#' -e ' source: ' | sed 's/ id: .*//' | awk '!seen[$0]++' >"$1"
