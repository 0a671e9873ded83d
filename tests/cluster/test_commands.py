"""Hadoop's own commands, in the cluster's shell and from the host."""

import os

import pytest

from clusters import get
from mrlab.cluster.terminal import places_named
from support import mrlab

TUTORIAL = """
set -e
hadoop version
python --version && python3 --version
hadoop dfs -mkdir -p $1/in
hadoop fs -put words.txt $1/in
hadoop jar $HADOOP_HOME/share/hadoop/tools/lib/hadoop-streaming-*.jar \
    -file mapper.py -mapper mapper.py -reducer NONE -input $1/in -output $1/out 2>log
hdfs dfs -getmerge $1/out merged.txt
job=$(grep -om1 'job_[0-9_]*' log)
mapred job -status $job
yarn application -status ${job/job/application}
hdfs dfsadmin -report
hdfs fsck $1 -files -blocks
for _ in {1..60}; do
    yarn logs -applicationId ${job/job/application} -log_files stderr 2>&1 | grep -x hello && break
    sleep 1
done
hadoop fs -rm -r $1
"""


@pytest.mark.docker
def test_an_old_tutorial_works_as_typed(cluster, tmp_path):
    (tmp_path / "words.txt").write_text("cat\n")
    (tmp_path / "mapper.py").write_text(
        "#!/usr/bin/env python\nimport sys\n"
        "print('hello', file=sys.stderr)\nprint(sys.stdin.read().upper(), end='')\n"
    )
    home = f"tutorial-{os.getpid()}"
    done = mrlab("cluster", "shell", "-c", TUTORIAL, "bash", home, cwd=tmp_path, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    for words in (
        "Hadoop 3.5",
        "Python 3.15",
        "Job state: SUCCEEDED",
        "Final-State : SUCCEEDED",
        "Live datanodes",
        "is HEALTHY",
        "\nhello\n",
    ):
        assert words in done.stdout
    assert (tmp_path / "merged.txt").read_text() == "CAT\t\n"


@pytest.mark.docker
def test_pipes_statuses_and_local_paths_from_the_host(cluster, folder, tmp_path):
    here, there = tmp_path / 'a, "b"', tmp_path / "elsewhere"
    # Where the tests run as root, stand in for a user who typed sudo.
    owner = os.getuid() or 4321
    for path in (tmp_path, here, there):
        path.mkdir(exist_ok=True)
        os.chown(path, owner, -1)

    def hadoop_fs(*arguments, **options):
        env = {"SUDO_UID": str(owner)}
        return mrlab("hadoop", "fs", *arguments, cwd=here, env=env, **options)

    assert hadoop_fs("-put", "-", f"{folder}/piped", input="é\n").returncode == 0
    assert get(cluster.store, f"{folder}/piped") == "é\n".encode()
    done = hadoop_fs("-cat", f"{folder}/piped", f"{folder}/missing")
    assert (done.returncode, done.stdout) == (1, "é\n")
    assert "No such file" in done.stderr
    assert hadoop_fs("-get", f"{folder}/piped", "../elsewhere/copy").returncode == 0
    assert (there / "copy").stat().st_uid == owner


def test_only_what_a_command_may_mean_is_mounted(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    words = [
        "/",
        "/user/hadoop",
        "/usr/bin",
        "/dev/stdin",
        "/etc/passwd",
        "x" * 5000,
        "c.py,../b/d.py#e",
    ]
    places = {str(place) for place in places_named(words, tmp_path / "a")}
    assert places == {
        os.path.realpath("/etc/passwd"),
        "/etc/passwd",
        f"{tmp_path}/a",
        f"{tmp_path}/b",
    }


@pytest.mark.docker
def test_status_and_doctor_find_a_healthy_cluster(cluster):
    for command in (["cluster", "status"], ["doctor"]):
        done = mrlab(*command)
        assert done.returncode == 0, done.stdout
        for daemon in (
            "NameNode",
            "DataNode",
            "ResourceManager",
            "NodeManager",
            "JobHistoryServer",
        ):
            assert daemon in done.stdout
