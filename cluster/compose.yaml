# docker compose up --wait                                        one node
# MRLAB_WORKERS=3 docker compose --profile 3-workers up --wait    three
name: ${MRLAB_CLUSTER:-mrlab}

x-node: &node
  image: ${MRLAB_IMAGE:-mrlab-hadoop}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: ${MRLAB_MEMORY:-2g}
  memswap_limit: ${MRLAB_MEMORY:-2g}
  pids_limit: 4096
  stop_grace_period: 15s
  environment:
    MRLAB_WORKERS: ${MRLAB_WORKERS:-1}
    MRLAB_PORT_HDFS: ${MRLAB_PORT_HDFS:-9870}
    MRLAB_PORT_YARN: ${MRLAB_PORT_YARN:-8088}
    MRLAB_PORT_HISTORY: ${MRLAB_PORT_HISTORY:-19888}
    MRLAB_PORT_DATANODE: ${MRLAB_PORT_DATANODE:-9864}
    MRLAB_PORT_NODEMANAGER: ${MRLAB_PORT_NODEMANAGER:-8042}
  healthcheck:
    # It waits for a start to end, so `up --wait` returns the moment a job can run.
    test: [CMD, hadoop-node, health, --wait, "60"]
    interval: 4s
    timeout: 120s
    retries: 2
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "2"}

x-worker: &worker
  <<: *node
  command: [hadoop-node, worker]
  pull_policy: never
  depends_on: [master]

services:
  # NameNode, ResourceManager and job history, and the first worker's DataNode and NodeManager.
  master:
    <<: *node
    build: .
    pull_policy: never
    hostname: master.localhost
    networks: {default: {aliases: [master.localhost]}}
    volumes: ["master:/data"]
    # Hadoop has no passwords, so only this machine may connect.
    ports:
      - 127.0.0.1:${MRLAB_PORT_HDFS:-9870}:9870
      - 127.0.0.1:${MRLAB_PORT_YARN:-8088}:8088
      - 127.0.0.1:${MRLAB_PORT_HISTORY:-19888}:19888
      - 127.0.0.1:${MRLAB_PORT_DATANODE:-9864}:9864
      - 127.0.0.1:${MRLAB_PORT_NODEMANAGER:-8042}:8042

  worker2:
    <<: *worker
    profiles: [2-workers, 3-workers]
    hostname: worker2.localhost
    networks: {default: {aliases: [worker2.localhost]}}
    volumes: ["worker2:/data"]

  worker3:
    <<: *worker
    profiles: [3-workers]
    hostname: worker3.localhost
    networks: {default: {aliases: [worker3.localhost]}}
    volumes: ["worker3:/data"]

volumes:
  master:
  worker2:
  worker3:
