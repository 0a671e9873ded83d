"""mrlab.link beside mrjob's local runner, and the memory that export and read take.

    python3.11 -m venv /tmp/mrjob && /tmp/mrjob/bin/pip install mrjob ujson
    python benchmarks/link.py DATA /tmp/mrjob/bin/python [--runs N]

mrjob does not start on a later Python, and is quickest with ujson. Each time is that of a whole
program: it starts, runs the job on all cores, and reads the counts. Both must count alike.
"""

import argparse
import json
import sys
import tempfile
from operator import attrgetter
from pathlib import Path

from measure import machine, measure, table

from engine import MB, WORKS, write_input

SCRIPTS = Path(__file__).resolve().with_name("link_scripts")
ENV = {"PYTHONDONTWRITEBYTECODE": "", "LC_ALL": "C.UTF-8"}
JOBS = {"Word count, 35 MB": [], "The same, with a combiner": ["--combine"]}
FORMATS = {"Pairs": [], "SequenceFile": ["--sequence-file"]}


def race(title, pythons, folder, runs):
    timings, result = {script: [] for script in pythons}, folder / "counts.json"
    for _ in range(runs):  # turn about, since a machine's speed drifts
        counts = []
        for script, python in pythons.items():
            command = [python, SCRIPTS / script, folder / "0" / "part-00000", result, *JOBS[title]]
            timings[script].append(measure(command, runs=1, env=ENV))
            counts.append(json.loads(result.read_bytes()))
            result.unlink()
        if not counts[0] or counts[0] != counts[1]:
            raise SystemExit(f"{title}: the counts differ")
    own, peer = (min(found, key=attrgetter("seconds")) for found in timings.values())
    ratio = f"{peer.seconds / own.seconds:.1f}x"
    return [title, own.seconds, peer.seconds, ratio, f"{own.peak_megabytes:.0f}"]


def stream(form, count, folder):
    path, cells = folder / "pairs", []
    for action in ("export", "read"):
        command = [sys.executable, SCRIPTS / "stream.py", action, path, str(count), *FORMATS[form]]
        timing = measure(command, runs=1, env=ENV)
        cells += [timing.seconds, f"{timing.peak_megabytes:.0f}"]
    return [form, f"{count:,}", f"{path.stat().st_size / MB:.0f}", *cells]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder with the books")
    parser.add_argument("python", help="a Python 3.11 that has mrjob")
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_args()
    pythons = {"with_link.py": sys.executable, "with_mrjob.py": options.python}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # First, since a child's peak is never below what this process has when it starts one.
        streams = [stream(form, count, folder) for form in FORMATS for count in (30_000, 3_000_000)]
        write_input(WORKS["words"], folder, options.data)
        races = [race(title, pythons, folder, options.runs) for title in JOBS]
    print(
        table(["Work", "mrlab.link, s", "mrjob, s", "Ratio", "mrlab's peak MB"], races),
        table(["Format", "Pairs", "MB", "Export, s", "Peak MB", "Read, s", "Peak MB"], streams),
        machine(),
        sep="\n\n",
    )


if __name__ == "__main__":
    main()
