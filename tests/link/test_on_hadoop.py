"""The `hadoop` engine, from a client container that has Hadoop's commands on PATH."""

import subprocess
import sysconfig
from pathlib import Path

import pytest

from mrlab.cluster.compose import Cluster
from mrlab.cluster.terminal import command_line
from support import ROOT


@pytest.mark.docker
@pytest.mark.full
@pytest.mark.parametrize("file", ["test_files.py", "test_jobs.py", "test_sequence_files.py"])
def test_all_that_runs_on_each_engine(cluster, tmp_path, file):
    code = [ROOT / "grader", Path(sysconfig.get_path("purelib"))]
    argv = ["python3", "-Bm", "pytest", "-p", "no:cacheprovider", "-k", "[hadoop]"]
    argv.append(str(Path(__file__).with_name(file)))
    with cluster.store.scratch() as folder:
        env = {"PYTHONPATH": ":".join(map(str, code)), "MRLAB_TEST_ENGINE": "hadoop"}
        env["MRLAB_HDFS_FOLDER"] = folder
        options = [f"--env={name}={value}" for name, value in env.items()]
        master = Cluster().running_master()
        line = command_line(Cluster(), master, argv, tmp_path, *options, also=[ROOT, *code])
        done = subprocess.run(line, capture_output=True, text=True, timeout=1800)
        assert done.returncode == 0, done.stdout + done.stderr
        assert cluster.store.children(folder) == []
