"""The sandbox's image: Python and the agent's modules, and nothing of any lab."""

import ast
import hashlib
import io
import tarfile
from collections.abc import Callable
from pathlib import Path

import docker
import docker.errors

import mrlab
from mrlab.engines.local.sandbox.remote import AGENT
from mrlab.errors import MrlabError

BASE = "python:3.15-slim-bookworm"
NURSERY = "mrlab.engines.local.supervision.nursery"  # a program, so nothing imports it

# The base has no compiled modules, and a read-only container would compile them for every script.
DOCKERFILE = f"""\
FROM {BASE}
RUN python3 -m compileall -qq -j 0 -x '/(tests?|idlelib|site-packages)/' /usr/local/lib/python3*
COPY mrlab /agent/mrlab
RUN python3 -m compileall -q /agent
WORKDIR /agent
"""


def ensure_image(client: docker.DockerClient, say: Callable[[str], object]) -> str:
    """Builds the image unless this version of it is there, and returns its name."""
    files = {"Dockerfile": DOCKERFILE.encode()} | _modules(AGENT, NURSERY)
    name = "mrlab-sandbox:" + hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    if client.images.list(name):
        return name
    say(f"Building the sandbox from {BASE}; this happens once.")
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    context.seek(0)
    try:
        client.images.build(fileobj=context, custom_context=True, tag=name, rm=True, forcerm=True)
    except (docker.errors.BuildError, docker.errors.APIError) as error:
        raise MrlabError(
            f"The sandbox could not be built: {error}\nRun `docker pull {BASE}`, then try again."
        ) from None
    return name


def _modules(*names: str) -> dict[str, bytes]:
    """These modules' source, and that of all of mrlab's that they import."""
    root = Path(mrlab.__file__).parent.parent
    found: dict[str, bytes] = {}
    wanted = list(names)
    for name in wanted:
        path = name.replace(".", "/") + ".py"
        if name.startswith("mrlab.") and path not in found and (root / path).is_file():
            found[path] = (root / path).read_bytes()
            for node in ast.parse(found[path]).body:
                if isinstance(node, ast.ImportFrom) and node.module:
                    wanted += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
    return found
