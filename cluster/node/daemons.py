"""Starts a node's daemons, notes any that dies, and stops them all on SIGTERM."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

from node import gateway, greedy, health, state, webhdfs

DATA = Path("/data")
SCRATCH = Path("/tmp/hadoop")
# Of the volume. Raise it, and convert older volumes, if the folders under /data ever change.
LAYOUT = "1"

WORKER = {
    "DataNode": ["hdfs", "datanode"],
    "NodeManager": ["yarn", "nodemanager", "-Dyarn.resourcemanager.connect.max-wait.ms=-1"],
}
MASTER = {
    "NameNode": ["hdfs", "namenode"],
    "ResourceManager": [
        *("yarn", "resourcemanager"),
        "-Dyarn.resourcemanager.webapp.address=127.0.0.1:8088",
    ],
    **WORKER,
}
HISTORY = ["mapred", "historyserver", "-Dmapreduce.jobhistory.webapp.address=127.0.0.1:19888"]


def claim_volume() -> None:
    marker = DATA / "layout"
    found = marker.read_text().strip() if marker.exists() else ""
    if found not in ("", LAYOUT):
        sys.exit("A newer release of mrlab wrote this HDFS volume. Upgrade mrlab.")
    if not found:
        marker.write_text(LAYOUT)


def format_once() -> None:
    """Formats beside the real folder, so that a kill leaves either all of it or nothing."""
    if (DATA / "name").exists():
        return
    draft = DATA / "name.draft"
    shutil.rmtree(draft, ignore_errors=True)
    command = [
        "hdfs",
        "--loglevel",
        "WARN",
        "namenode",
        f"-Ddfs.namenode.name.dir={draft.as_uri()}",
    ]
    subprocess.run([*command, "-format", "-nonInteractive"], check=True)
    draft.rename(DATA / "name")


def forget_unfinished_blocks_folder() -> None:
    """A DataNode killed as it formats leaves folders with no VERSION, and refuses them later."""
    current = DATA / "blocks" / "current"
    for folder in (*current.glob("BP-*/current"), current):
        version = folder / "VERSION"
        is_formatted = version.exists() and b"layoutVersion" in version.read_bytes()
        if not is_formatted and not any(folder.rglob("blk_*")):
            shutil.rmtree(folder.parent, ignore_errors=True)


def prepare_hdfs() -> None:
    webhdfs.call("PUT", "/user/hadoop", "MKDIRS")
    webhdfs.call("PUT", "/tmp/logs", "MKDIRS", permission="1777")
    webhdfs.call("PUT", "/tmp", "SETPERMISSION", permission="1777")
    # YARN forgets its jobs when it stops, so nothing else would remove their files.
    webhdfs.call("DELETE", "/tmp/hadoop-yarn/staging/hadoop/.staging", "DELETE", recursive="true")
    # The scratch folders of any mrlab command that was killed.
    webhdfs.call("DELETE", "/tmp/mrlab", "DELETE", recursive="true")


class Daemons:
    def __init__(self) -> None:
        self.processes: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, commands: dict[str, list[str]]) -> None:
        self.processes |= {name: subprocess.Popen(argv) for name, argv in commands.items()}
        self.report()

    def report(self) -> None:
        state.write({name: process.poll() for name, process in self.processes.items()})

    def watch(self) -> None:
        """A dead daemon stays dead: students should see it, and what it does to a job."""
        while any(process.returncode is None for process in self.processes.values()):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
            self.report()

    def stop(self) -> None:
        for process in self.processes.values():
            process.terminate()
        # YARN's daemons keep nothing, and can take long to say goodbye to each other.
        for name in {"NameNode", "DataNode"} & self.processes.keys():
            self.processes[name].wait()


def main(role: str, *, with_gateway: bool) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    shutil.rmtree(SCRATCH, ignore_errors=True)
    (SCRATCH / "logs").mkdir(parents=True)
    os.environ |= {
        "MRLAB_NODE": role,
        "HADOOP_LOG_DIR": str(SCRATCH / "logs"),
        "MALLOC_ARENA_MAX": "2",
    }
    claim_volume()
    forget_unfinished_blocks_folder()
    if with_gateway:
        gateway.start()
    Thread(target=greedy.watch, daemon=True).start()

    daemons = Daemons()
    try:
        if role == "master":
            daemons.start({"ResourceManager": MASTER["ResourceManager"]})
            format_once()
            daemons.start(
                {name: argv for name, argv in MASTER.items() if name != "ResourceManager"}
            )
            while not health.hdfs_has_started():
                daemons.report()
                time.sleep(0.1)
            prepare_hdfs()
            daemons.start({"JobHistoryServer": HISTORY})
        else:
            daemons.start(WORKER)
        daemons.watch()
    finally:
        daemons.stop()
