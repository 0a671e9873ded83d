"""What the cluster needs of this machine. Each check names the cause and the cure."""

import errno
import re
import shutil
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import docker
from docker.errors import DockerException
from requests import RequestException

from mrlab.errors import MrlabError

GB = 1 << 30
OLDEST_COMPOSE = (2, 20)
REQUEST_SECONDS = 120


def connect_docker() -> docker.DockerClient:
    if not shutil.which("docker"):
        raise MrlabError(
            "Docker is not installed: there is no `docker` on PATH. Install Docker Desktop "
            "(macOS, Windows) or Docker Engine (Linux): https://docs.docker.com/get-docker/\n"
            "In WSL2, also turn on Docker Desktop's Settings > Resources > WSL integration."
        )
    try:
        return docker.from_env(timeout=REQUEST_SECONDS)
    except (DockerException, OSError) as error:
        if "Permission denied" in str(error):
            raise MrlabError(
                "You are not permitted to use Docker. Run `sudo usermod -aG docker $USER`, "
                "then log out and in again."
            ) from None
        raise MrlabError(
            "Docker is not running. Open Docker Desktop, or on Linux run "
            "`sudo systemctl start docker`. If DOCKER_HOST is set, check that too."
        ) from None


@contextmanager
def docker_errors() -> Iterator[None]:
    """For a Docker that answered at first. It also works as a decorator."""
    try:
        yield
    except (DockerException, RequestException) as error:
        reason = getattr(error, "explanation", None) or error
        raise MrlabError(f"Docker failed: {reason}\nRun: mrlab cluster status") from None


def require_compose() -> str:
    """Returns its name and version."""
    asked = subprocess.run(["docker", "compose", "version"], capture_output=True, text=True)
    found = re.search(r"(\d+)\.(\d+)\.\d+", asked.stdout)
    # Some packagers' builds call themselves "dev", and no more.
    if not asked.returncode and (not found or (int(found[1]), int(found[2])) >= OLDEST_COMPOSE):
        return asked.stdout.strip()
    state = f"{found[0]} is too old" if found else "is not installed"
    raise MrlabError(
        f"Docker Compose {state}: the cluster needs {'.'.join(map(str, OLDEST_COMPOSE))} or later. "
        "Update Docker Desktop, or on Linux install the package docker-compose-plugin."
    )


def require_memory(total: int, workers: int) -> None:
    needed = 1 + workers
    # A virtual machine of 2 GB reports a little less.
    if total < 0.9 * needed * GB:
        raise MrlabError(
            f"Docker has {total / GB:.1f} GB of memory, and this cluster needs {needed} GB. "
            "Raise it in Docker Desktop's Settings > Resources, or for WSL2 in .wslconfig."
            + (" Or run: mrlab cluster up --workers 1" if workers > 1 else "")
        )


def require_disk(docker_folder: str, *, must_build: bool) -> int:
    """Returns the bytes that are free."""
    needed = 3 if must_build else 1
    # Docker Desktop's folder is in a virtual machine, whose disk is a file in the user's home.
    folder = docker_folder if Path(docker_folder).is_dir() else Path.home()
    free = shutil.disk_usage(folder).free
    if free < needed * GB:
        raise MrlabError(
            f"The disk of {folder} has {free / GB:.1f} GB free, and the cluster needs {needed} GB. "
            "Make room; `docker system df` shows what Docker holds."
        )
    return free


def require_ports(ports: Mapping[str, int]) -> None:
    """Takes each port by the name of the variable that moves it."""
    for variable, port in ports.items():
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise MrlabError(
                        f"Port {port} is taken. Stop the program that has it (`docker ps` or "
                        f"`lsof -i :{port}` shows which), or use another port:\n"
                        f"  export {variable}={port + 1}"
                    ) from None
