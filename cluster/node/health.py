"""Healthy means that a job can run. Prints one JSON object, which `mrlab cluster status` shows."""

import json
import socket
import time
from http.client import HTTPException
from typing import Any

from node import state
from node.webhdfs import NAMENODE, request

# A daemon that is starting may leave a figure out, or give null for it.
NO_ANSWER = (OSError, HTTPException, ValueError, LookupError, TypeError)
HDFS_BEAN = "service=NameNode,name=NameNodeInfo"
YARN_BEAN = "service=ResourceManager,name=RMNMInfo"


def bean(address: str, name: str) -> Any:
    return json.load(request(address, "GET", f"/jmx?qry=Hadoop:{name}", timeout=10))["beans"][0]


def hdfs_has_started() -> bool:
    try:
        info = bean(NAMENODE, HDFS_BEAN)
        # Safe mode ends a moment before the NameNode has heard which blocks there are.
        reported = any(not n["lastBlockReport"] for n in json.loads(info["LiveNodes"]).values())
        return reported and not info["Safemode"]
    except NO_ANSWER:
        return False


def examine_master(report: dict[str, Any]) -> str:
    """Fills in the report, and returns the first reason why no job can run."""
    report["waiting_for"] = "JobHistoryServer"
    if "JobHistoryServer" not in report["daemons"]:
        return "HDFS is starting."
    bean("127.0.0.1:19888", "service=JobHistoryServer,name=JvmMetrics")

    report["waiting_for"] = "NameNode"
    hdfs = bean(NAMENODE, HDFS_BEAN)
    report["datanodes"] = len(json.loads(hdfs["LiveNodes"]))
    report["used_bytes"], report["free_bytes"] = hdfs["Used"], hdfs["Free"]
    report["damaged_files"] = sorted(
        {block.partition("\t")[2] for block in json.loads(hdfs["CorruptFiles"])}
    )

    report["waiting_for"] = "ResourceManager"
    nodes = json.loads(bean("127.0.0.1:8088", YARN_BEAN)["LiveNodeManagers"])
    report["nodemanagers"] = sum(node["State"] == "RUNNING" for node in nodes)

    if hdfs["Safemode"]:
        return "HDFS is in safe mode, so it takes no writes."
    if not report["datanodes"]:
        return "No DataNode has reported to the NameNode."
    if not report["nodemanagers"]:
        return "No healthy NodeManager has reported to the ResourceManager."
    return ""


def examine_worker(report: dict[str, Any]) -> str:
    report["waiting_for"] = "NameNode"
    me = socket.gethostname()
    if me not in bean("master:9870", HDFS_BEAN)["LiveNodes"]:
        return "The DataNode has not reported to the NameNode."
    report["waiting_for"] = "ResourceManager"
    if me not in bean("master:8088", YARN_BEAN)["LiveNodeManagers"]:
        return "The NodeManager has not reported to the ResourceManager."
    return ""


def examine() -> dict[str, Any]:
    daemons = state.read()
    report: dict[str, Any] = {"daemons": daemons}
    is_worker = daemons and "ResourceManager" not in daemons
    try:
        report["problem"] = examine_worker(report) if is_worker else examine_master(report)
    except NO_ANSWER:
        report["problem"] = f"The {report['waiting_for']} does not answer."
    del report["waiting_for"]
    for name, status in daemons.items():
        if status is not None:
            report["problem"] = f"The {name} has stopped."
    return report


def main(seconds: float) -> int:
    deadline = time.monotonic() + seconds
    while True:
        report = examine()
        has_died = any(status is not None for status in report["daemons"].values())
        if not report["problem"] or has_died or time.monotonic() >= deadline:
            print(json.dumps(report))
            return 1 if report["problem"] else 0
        time.sleep(0.1)
