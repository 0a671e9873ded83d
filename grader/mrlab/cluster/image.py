"""The Hadoop image: its name, building it, and passing it around as a file."""

import fcntl
import gzip
import hashlib
import re
import subprocess
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import docker
from docker.errors import APIError
lazy import platformdirs

from mrlab.bundle import bundled
from mrlab.cluster.host import docker_errors, require_disk
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing

type Say = Callable[[str], object]

FOLDER = bundled("cluster")
SOURCES = ("Dockerfile", "pom.xml", "bin/*", "conf/*", "image/*", "node/*.py")
# A step's first line, from the classic builder or from BuildKit.
BUILD_STEP = re.compile(r"(?:Step \d+/\d+ :|#\d+ \[[^\]]*\]) RUN (.*)")
STAGES = {
    "openjdk": "Installing Java and Maven",
    "mvn": "Fetching Hadoop's jars",
    "rehearse": "Running a first job, to learn which classes it loads",
    "Xshare": "Archiving those classes",
}


@cache
def image_name() -> str:
    """It follows the sources, so an upgraded mrlab builds anew and never runs a stale image."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in SOURCES for path in FOLDER.glob(pattern)):
        if path.is_file():
            digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return f"mrlab-hadoop:{digest.hexdigest()[:12]}"


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Holds back this user's other threads and mrlab commands that ask for the same name."""
    with (platformdirs.user_cache_path("mrlab", ensure_exists=True) / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@docker_errors()
def has_image(client: docker.DockerClient) -> bool:
    return bool(client.api.images(image_name(), quiet=True))


@docker_errors()
def ensure_image(client: docker.DockerClient, say: Say) -> str:
    """Builds the image unless it is there, and returns its name."""
    if not has_image(client):
        with one_at_a_time("image.lock"):
            if not has_image(client):
                require_disk(client.info()["DockerRootDir"], must_build=True)
                _build(say)
    return image_name()


def _build(say: Say) -> None:
    say("Building the Hadoop image. That takes a few minutes, once.")
    tail: deque[str] = deque(maxlen=15)
    stages = dict(STAGES)
    with subprocess.Popen(
        ["docker", "build", "--force-rm", "--tag", image_name(), FOLDER],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as build:
        for line in build.stdout or ():
            tail.append(line)
            step = BUILD_STEP.match(line)
            for word in [word for word in stages if step and word in step[1]]:
                say(f"  {stages.pop(word)}")
    if build.returncode:
        raise MrlabError(
            f"The image did not build:\n{''.join(tail)}\nThe build needs the internet. Run the "
            "command again, or get the image as a file and run: mrlab cluster load FILE"
        )


@docker_errors()
def save_image(client: docker.DockerClient, file: Path, say: Say) -> None:
    refuse_existing(file)
    name = ensure_image(client, say)
    with draft_of(file) as draft, gzip.open(draft, "wb", compresslevel=3) as packed:
        packed.writelines(client.api.get_image(name))


@docker_errors()
def load_image(client: docker.DockerClient, file: Path) -> None:
    if not file.is_file():
        raise MrlabError(f"There is no file {file}")
    try:
        with file.open("rb") as packed:
            replies = list(client.api.load_image(packed))  # type: ignore[no-untyped-call]
    except APIError as error:
        replies = [{"error": error.explanation}]
    if errors := [reply["error"] for reply in replies if "error" in reply]:
        raise MrlabError(
            f"{file} is cut short, or `mrlab cluster save` did not write it: {errors[0]}"
        )
    if not any(image_name() in reply.get("stream", "") for reply in replies):
        raise MrlabError(
            f"{file} does not hold {image_name()}, the image of this release of mrlab. "
            "Install the release that saved it, or build your own: mrlab cluster up"
        )
    theirs = client.images.get(image_name()).attrs["Architecture"]
    if theirs != (ours := client.version()["Arch"]):
        client.api.remove_image(image_name())
        raise MrlabError(
            f"{file} is for {theirs} processors, and this one is {ours}. "
            f"Get a file that was saved on {ours}, or build your own: mrlab cluster up"
        )
