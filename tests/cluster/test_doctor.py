"""Each fault of the machine gets its cause and its cure."""

import os
import shutil
import socket
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from clusters import free_ports
from mrlab.cluster import host
from mrlab.errors import MrlabError
from support import mrlab

COMMANDS = [["doctor"], ["cluster", "up"], ["cluster", "status"], ["hadoop", "version"]]


def complaint(command, **env):
    done = mrlab(*command, env={"MRLAB_CLUSTER": "mrlab-test-never-started"} | env)
    assert done.returncode == (1 if command == ["doctor"] else 2)
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def path_with_docker(folder, script):
    (folder / "docker").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "docker").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_docker_is_missing_or_stopped(command, tmp_path):
    assert "Docker is not installed" in complaint(command, PATH=str(tmp_path))
    stopped = {"PATH": path_with_docker(tmp_path, ""), "DOCKER_HOST": f"unix://{tmp_path}/none"}
    assert "Docker is not running. Open Docker Desktop" in complaint(command, **stopped)


def test_docker_is_not_permitted(monkeypatch):
    # A socket's path must be short.
    with TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{folder}/docker.sock")
        Path(folder, "docker.sock").chmod(0)
        monkeypatch.setenv("DOCKER_HOST", f"unix://{folder}/docker.sock")
        monkeypatch.setattr(shutil, "which", lambda name: name)
        user = os.geteuid()
        os.seteuid(user or 4321)  # Root may open any socket.
        try:
            with pytest.raises(MrlabError, match="usermod -aG docker"):
                host.connect_docker()
        finally:
            os.seteuid(user)


@pytest.mark.docker
@pytest.mark.parametrize(
    ("script", "words"),
    [("echo Docker Compose version v2.2.3", "2.2.3 is too old"), ("exit 1", "is not installed")],
)
def test_compose_is_old_or_missing(script, words, tmp_path):
    for command in COMMANDS[:2]:
        assert f"Compose {words}" in complaint(command, PATH=path_with_docker(tmp_path, script))


@pytest.mark.docker
def test_a_port_is_taken_or_is_no_port():
    ports = free_ports()
    with socket.create_server(("127.0.0.1", int(ports["MRLAB_PORT_YARN"]))):
        for command in COMMANDS[:2]:
            assert "export MRLAB_PORT_YARN=" in complaint(command, **ports)
    assert "takes a port" in complaint(["cluster", "up"], MRLAB_PORT_HDFS="http")


def test_memory_is_short():
    host.require_memory(int(1.94 * host.GB), workers=1)
    with pytest.raises(MrlabError, match=r"has 1\.0 GB of memory.*needs 2 GB"):
        host.require_memory(host.GB, workers=1)
    with pytest.raises(MrlabError, match="--workers 1"):
        host.require_memory(2 * host.GB, workers=3)


def test_disk_is_short(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2 * host.GB))
    host.require_disk(str(tmp_path), must_build=False)
    with pytest.raises(MrlabError, match=r"2\.0 GB free.*needs 3 GB"):
        host.require_disk(str(tmp_path), must_build=True)


def test_on_hadoop_needs_hadoop(tmp_path):
    command = ["streaming", "--on", "hadoop", "-input", "a", "-output", "b"]
    assert "There is no `hadoop` on PATH" in complaint(command, PATH=str(tmp_path))


@pytest.mark.docker
def test_load_refuses_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("no image")
    assert "did not write it" in complaint(["cluster", "load", tmp_path / "notes.txt"])
    assert "There is no file" in complaint(["cluster", "load", tmp_path / "missing"])
    assert "exists already" in complaint(["cluster", "save", tmp_path / "notes.txt"])
