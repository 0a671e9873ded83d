"""Times `mrlab --help`, and `check` and `run` for each lab.

python benchmarks/checks.py [--on cluster]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from measure import machine, measure, table

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))

from submissions import CORPUS  # noqa: E402
from support import DATA, LABS  # noqa: E402

MRLAB = Path(sys.executable).with_name("mrlab")
BOOK, EXPORT = DATA / "1342-0.txt", DATA / "enwiki-sample.xml"
WRONG_PER_LAB = 7


def start_up():
    commands = {
        "python -c pass": [sys.executable, "-c", "pass"],
        "mrlab --help": [MRLAB, "--help"],
        "pytest --collect-only, with no tests": [sys.executable, "-m", "pytest", "--collect-only"],
    }
    with tempfile.TemporaryDirectory() as empty:
        times = {
            name: measure(command, runs=5, cwd=empty, statuses=(0, 5)).seconds
            for name, command in commands.items()
        }
    rows = [(f"`{name}`", time, time / times["python -c pass"]) for name, time in times.items()]
    return table(["Command", "Seconds", "Against Python's start"], rows)


def checks(labs, scratch):
    rows = []
    for lab in labs:
        right = measure([MRLAB, "check", lab, "--solution"])
        entries = [entry for entry in CORPUS if entry.lab == lab and not entry.right]
        wrong = [
            measure([MRLAB, "check", lab, entry.write(scratch / str(entry))], runs=1, statuses=(1,))
            for entry in entries[:: len(entries) // WRONG_PER_LAB][:WRONG_PER_LAB]
        ]
        median = sorted(timing.seconds for timing in wrong)[len(wrong) // 2]
        dearest = max(timing.cpu_seconds for timing in wrong)
        ratio = dearest / right.cpu_seconds
        rows.append((lab, right.seconds, right.cpu_seconds, median, dearest, ratio))
    header = ["Right, s", "Right, CPU s", "Wrong, median s", "Wrong, most CPU s", "Against right"]
    return table(["`mrlab check`", *header], rows)


def checks_on_cluster(labs):
    rows = []
    for lab in labs:
        here, there = (
            measure([MRLAB, "check", lab, "--solution", "--on", engine], runs=1).seconds
            for engine in ("local", "cluster")
        )
        rows.append((lab, there, there / here))
    return table(["`mrlab check --on cluster`", "Seconds", "Against local"], rows)


def runs(labs, engine, scratch):
    rows = []
    for lab in labs:
        source, timings = EXPORT if "xml" in lab else BOOK, []
        for copies in (1, 10):
            folder, output = scratch / f"{lab}-{copies}", scratch / "out"
            folder.mkdir()
            # One file, since on a cluster each file costs a task.
            (folder / source.name).write_bytes(source.read_bytes() * copies)
            files = ["--input", folder, "--output", output]
            timings.append(
                measure(
                    [MRLAB, "run", lab, "--solution", "--on", engine, *files],
                    runs=2 if engine == "local" else 1,
                    prepare=lambda output=output: shutil.rmtree(output, ignore_errors=True),
                )
            )
        one, ten = timings
        size = source.stat().st_size / 1e6
        memory = [round(timing.peak_megabytes) for timing in timings]
        rows.append((lab, size, one.seconds, ten.seconds, ten.seconds / one.seconds, *memory))
    header = ["Input, MB", "Once, s", "Ten times, s", "Ratio", "Once, MB", "Ten times, MB"]
    return table([f"`mrlab run --on {engine}`", *header], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--on", choices=["local", "cluster"], default="local")
    engine = parser.parse_args().on
    labs = sorted(path.parent.name for path in LABS.glob("*/lab.toml"))
    print(machine(), end="\n\n")
    with tempfile.TemporaryDirectory() as folder:
        if engine == "local":
            print(start_up(), checks(labs, Path(folder)), sep="\n\n", end="\n\n")
        else:
            print(checks_on_cluster(labs), end="\n\n")
        print(runs(labs, engine, Path(folder)) if DATA.is_dir() else f"No books in {DATA}")


if __name__ == "__main__":
    main()
