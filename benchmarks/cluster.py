"""mrlab's cluster beside the same jars on Hadoop's default settings.

python benchmarks/cluster.py BOOK
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from xml.etree import ElementTree

from measure import machine, measure, table

from mrlab.bundle import bundled
from mrlab.cluster.compose import PORTS, Cluster
from mrlab.cluster.host import connect_docker
from mrlab.cluster.image import FOLDER, ensure_image

NAME = "mrlab-benchmark"
MRLAB = [sys.executable, "-m", "mrlab"]
SOLUTION = bundled("labs") / "01-wordcount/solution"
# Settings without which the daemons do not find each other, their files or their jars.
WIRING = (
    *("address", "bind-host", "hostname", "classpath", ".dir", "defaultFS", "framework.name"),
    *("aux-services", "dfs.replication", "add-opens-as-default", "env-whitelist", "admin-env"),
    *("root.queues", "default.capacity", "vmem-check-enabled", "per-disk-percentage"),
)


def build_default_image(ours: str, folder: Path) -> str:
    conf = Path(shutil.copytree(FOLDER / "conf", folder / "conf"))
    for path in conf.glob("*.xml"):
        tree = ElementTree.parse(path)
        root = tree.getroot()
        root[:] = [setting for setting in root if setting.attrib["name"].endswith(WIRING)]
        tree.write(path)
    (conf / "jvm.options").write_text(
        "--add-opens=java.base/java.lang=ALL-UNNAMED\n-Djava.net.preferIPv4Stack=true\n"
    )
    (conf / "Dockerfile").write_text(f"FROM {ours}\nCOPY . /opt/hadoop/etc/hadoop/\n")
    subprocess.run(["docker", "build", "-qt", NAME, conf], check=True, capture_output=True)
    return NAME


@contextmanager
def watching_memory(cluster: Cluster):
    """Yields a list that fills with the master's megabytes, as `docker stats` counts them."""
    samples = [0]

    def sample():
        for stats in cluster.docker.api.stats(cluster.members()["master"].node.id, decode=True):
            if detail := stats["memory_stats"].get("stats"):
                samples.append((stats["memory_stats"]["usage"] - detail["inactive_file"]) >> 20)

    Thread(target=sample, daemon=True).start()
    yield samples


def word_count(source: str, output: str, reducers: int) -> float:
    command = [*MRLAB, "mapred", "streaming", "-files", "mapper.py,combiner.py,reducer.py"]
    for role in ("mapper", "combiner", "reducer"):
        command += [f"-{role}", f"python3 {role}.py"]
    command += ["-numReduceTasks", str(reducers), "-input", source, "-output", output]
    return measure(command, runs=1, cwd=SOLUTION).seconds


def examine(image: str, memory: str, book: Path, folder: Path | None) -> dict[str, float]:
    """With a folder for their output, it also runs two jobs at once through `mrlab run`."""
    figures, cluster = {}, Cluster()
    try:
        up = ["docker", "compose", "up", "--wait", "--no-build"]
        env = {"MRLAB_IMAGE": image, "MRLAB_MEMORY": memory}
        figures["From `up` to healthy (s)"] = measure(up, runs=1, cwd=FOLDER, env=env).seconds
        measure([*MRLAB, "hadoop", "fs", "-put", book, "book"], runs=1)
        with watching_memory(cluster) as samples:
            chain = [word_count("book", "1", 1), word_count("1", "2", 1), word_count("2", "3", 1)]
            figures["Word count, 1 reducer (s)"] = chain[0]
            figures["Word count, 2 reducers (s)"] = word_count("book", "two", 2)
            figures["Three jobs chained (s)"] = sum(chain)
            figures["Peak memory, one job at a time (MB)"] = max(samples)
            if folder:
                run = [*MRLAB, "run", "01", "--solution", "--step", "count", "--on", "cluster"]
                runs = [[*run, "--input", book, "--output", folder / name] for name in "abc"]
                alone = measure(runs[0], runs=1).seconds
                figures["`mrlab run --on cluster`, with upload and download (s)"] = alone
                with ThreadPoolExecutor() as pool:
                    timings = list(pool.map(lambda command: measure(command, runs=1), runs[1:]))
                figures["Two of those at once (s)"] = max(timing.seconds for timing in timings)
                figures["Peak memory, two at once, clients included (MB)"] = max(samples)
    finally:
        cluster.down(erase=True)
    return figures


def main(book: Path) -> None:
    os.environ |= {"MRLAB_CLUSTER": NAME} | {name: str(port + 300) for name, port in PORTS.items()}
    client = connect_docker()
    image = ensure_image(client, print)
    with tempfile.TemporaryDirectory() as scratch:
        ours = examine(image, "2g", book, Path(scratch))
        default_image = build_default_image(image, Path(scratch))
        try:
            default = examine(default_image, "8g", book, None)
        finally:
            client.images.remove(default_image)

    def size(name: str) -> int:
        return sum(layer["Size"] for layer in client.images.get(name).history())

    ours["Image, over its base (MB)"] = (size(image) - size("python:3.15-slim-bookworm")) // 10**6
    rows = [
        (what, default[what], figure, f"{default[what] / figure:.1f}x")
        if what in default
        else (what, "", figure, "")
        for what, figure in ours.items()
    ]
    print(f"{machine()}; {book.name}, {book.stat().st_size // 1000} kB\n")
    print(table(["", "Default settings", "mrlab", "Gain"], rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else sys.exit(__doc__)
