"""Runs a user's own command beside the cluster, as that user and among that user's files.

Each command gets a container of its own. The daemons and the tasks never see the files.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from mrlab.cluster.compose import Cluster, Member
from mrlab.cluster.host import docker_errors

# The image needs its own of these. A file in one can be mounted, but not the folder around it.
SYSTEM = re.compile(
    r"/(usr(/local)?|opt|var)?"
    r"|/(etc|(usr/(local/)?)?(s?bin|lib|lib64)|opt/(hadoop|java))(/.*)?"
)
DEVICES = re.compile(r"/(dev|proc|sys)(/.*)?")


def command_line(
    cluster: Cluster,
    master: Member,
    argv: Sequence[str],
    folder: Path,
    *options: str,
    also: Sequence[Path] = (),
) -> list[str]:
    """The `docker run` for `argv` in `folder`. It sees that, `also`, and the paths it names."""
    places = {*also, *places_named([".", *argv[1:]], folder)}
    for place in sorted(places):
        if not any(parent in places for parent in place.parents):
            fields = (f"source={place.resolve()}", f"target={place}")
            quoted = ",".join('"{}"'.format(field.replace('"', '""')) for field in fields)
            options += ("--mount", f"type=bind,{quoted}")
    return [
        *("docker", "run", "--rm", "--init", "--log-driver=none", "--hostname=client"),
        *("--cap-drop=ALL", "--security-opt=no-new-privileges:true", f"--user={_user(cluster)}"),
        *(f"--network={cluster.network}", f"--workdir={folder}", f"--env=HOME={Path.home()}"),
        f"--env=MRLAB_WORKERS={master.settings['MRLAB_WORKERS']}",
        *options,
        master.image,
        *argv,
    ]


def run_command(
    cluster: Cluster, argv: Sequence[str], folder: Path, input: bytes = b"", timeout: int = 300
) -> subprocess.CompletedProcess[bytes]:
    """What `mrlab hadoop` does, with the output captured. A command out of time exits with 124."""
    limited = ["timeout", "--kill-after=5", str(timeout), *argv]
    line = command_line(cluster, cluster.running_master(), limited, folder.resolve(), "-i")
    return subprocess.run(line, input=input, capture_output=True)


def places_named(arguments: Sequence[str], folder: Path) -> set[Path]:
    """Only Hadoop knows which words are local paths, so this takes each that could be one."""
    places = set()
    for argument in arguments:
        for word in {argument, *re.split(r"[,=#]", argument)}:
            named = os.path.normpath(folder / re.sub(r"^file:/*", "/", word))
            for path in {named, os.path.realpath(named)}:
                # The folder around it too, since that is where a download goes.
                for place in () if DEVICES.fullmatch(path) else (path, os.path.dirname(path)):  # noqa: PTH120
                    is_folder = os.path.isdir(place) and not SYSTEM.fullmatch(place)  # noqa: PTH112
                    if is_folder or os.path.isfile(place):  # noqa: PTH113
                        places.add(Path(place))
    return places


@docker_errors()
def _user(cluster: Cluster) -> str:
    """The id in a container whose files are the user's own outside it."""
    if "name=rootless" in (cluster.docker.info()["SecurityOptions"] or ()):
        return "0:0"
    return f"{os.environ.get('SUDO_UID', os.getuid())}:{os.environ.get('SUDO_GID', os.getgid())}"
