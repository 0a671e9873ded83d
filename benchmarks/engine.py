"""The local engine beside a shell pipe, madoop and Hadoop's local mode, on the same scripts.

    pip install madoop
    python benchmarks/engine.py DATA [--only WORK]... [--hadoop]

The floor is the scripts' own CPU time divided by the cores. Every peer's rows must be mrlab's.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from measure import Timing, machine, measure, table

SCRIPTS = Path(__file__).resolve().with_name("engine_scripts")
MB = 1_000_000
LIB = "org.apache.hadoop.mapred.lib."
ENV = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}


@dataclass(frozen=True)
class Step:
    mapper: str
    reducer: str
    options: str = ""  # madoop ignores them, so it cannot run a step that has any
    sort_options: str = ""


@dataclass(frozen=True)
class Work:
    title: str
    pieces: Callable[[str], Iterator[str]]  # of the input, without end, from the source's text
    size: int
    steps: tuple[Step, ...]
    sources: tuple[str, ...] = ("1342-0.txt", "11-0.txt", "4300-0.txt", "5000-8.txt")
    runs: int = 1
    alone: bool = False


def as_it_is(text):
    return cycle(text.splitlines(keepends=True))


def new_sentences(text):
    """Lines of the books' own words, so that nearly all 4-grams differ."""
    words, random = text.split(), Random(0)
    while True:
        yield " ".join(random.choices(words, k=12)) + "\n"


def readings(_):
    random = Random(0)
    while True:
        station, day = random.randrange(5000), random.randrange(20_000)
        yield f"station-{station},day-{day},{random.gauss(10, 15):.2f}\n"


def documents(text):
    for number, line in enumerate(as_it_is(text)):
        yield f"doc{number // 200}\t{line}"


def pages(text):
    return cycle(
        f"<page>{page.partition('</page>')[0]}</page>\n" for page in text.split("<page>")[1:]
    )


WORD_COUNT = (Step("words", "total"),)
SECONDARY_SORT = Step(
    "readings",
    "highest",
    "-D stream.num.map.output.key.fields=2 -D mapreduce.partition.keypartitioner.options=-k1,1 "
    f"-D mapreduce.job.output.key.comparator.class={LIB}KeyFieldBasedComparator "
    "-D 'mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr' "
    f"-partitioner {LIB}KeyFieldBasedPartitioner",
    "-k1,1 -k2,2nr",
)
XML = Step("links", "total", "-inputreader 'StreamXmlRecordReader,begin=<page>,end=</page>'")
WORKS = {
    "words": Work("Word count, 35 MB", as_it_is, 35 * MB, WORD_COUNT, runs=2),
    "grams": Work("4-grams, 20 MB", new_sentences, 20 * MB, (Step("grams", "total"),)),
    "sort": Work("Secondary sort, 50 MB", readings, 50 * MB, (SECONDARY_SORT,)),
    "tfidf": Work(
        "TF-IDF, two jobs, 15 MB",
        documents,
        15 * MB,
        (Step("terms", "total"), Step("by_term", "scores")),
    ),
    "xml": Work("XML links, 100 MB", pages, 100 * MB, (XML,), ("enwiki-sample.xml",)),
    "book": Work("One book, 0.7 MB", as_it_is, 700_000, WORD_COUNT, ("1342-0.txt",), runs=5),
    "large": Work("Word count, 350 MB", as_it_is, 350 * MB, WORD_COUNT, alone=True),
}


def streaming(program, step, source, output):
    return (
        f"{program} -files {step.mapper}.py,{step.reducer}.py {step.options} "
        f"-mapper 'python3 {step.mapper}.py' -reducer 'python3 {step.reducer}.py' "
        f"-numReduceTasks 2 -input {source} -output {output}"
    )


def mrlab(step, source, output):
    return streaming("mrlab streaming", step, source, output)


def hadoop(step, source, output):
    """In the cluster's image, so that it needs no Java here; `mrlab cluster up` comes first."""
    # Its tasks run in the client's JVM, which gets room and the full compiler for that.
    program = "HADOOP_CLIENT_OPTS='-Xmx1g -XX:TieredStopAtLevel=4' mapred streaming"
    program += " -jt local -fs file:/// -D mapreduce.job.maps=2"
    for side in ("map", "reduce"):
        program += f" -D mapreduce.local.{side}.tasks.maximum={os.process_cpu_count()}"
    command = streaming(program, step, source, output)
    unshipped = command.replace(f"-files {step.mapper}.py,{step.reducer}.py ", "")
    return shlex.join(["mrlab", "cluster", "shell", "-c", unshipped])


def madoop(step, source, output):
    return (
        f"madoop -mapper {step.mapper}.py -reducer {step.reducer}.py -numReduceTasks 2 "
        f"-input {source} -output {output}"
    )


def pipe(step, source, output):
    return (
        f"mkdir {output} && cat {source}/part-* | python3 {step.mapper}.py | {sort(step)} "
        f"| python3 {step.reducer}.py > {output}/part-00000"
    )


def sort(step):
    return f"LC_ALL=C sort -t '\t' {step.sort_options}"


def write_input(work, folder, data):
    text = "".join(
        (data / name).read_text(encoding="utf-8-sig", errors="ignore") for name in work.sources
    )
    (folder / "0").mkdir()
    with (folder / "0" / "part-00000").open("wb") as file:
        size = 0
        for piece in work.pieces(text):
            if (size := size + file.write(piece.encode())) >= work.size:
                break


def run(peer, work, folder) -> tuple[Timing, bytes]:
    """Its time, and a digest of its rows."""
    for number in range(len(work.steps)):
        shutil.rmtree(folder / str(number + 1), ignore_errors=True)
    command = " && ".join(peer(step, n, n + 1) for n, step in enumerate(work.steps))
    timing = measure(command, runs=1, cwd=folder, env=ENV)
    digest = f"cat {len(work.steps)}/part-* | LC_ALL=C sort | cksum"
    return timing, subprocess.check_output(digest, shell=True, cwd=folder)


def floor(work, folder):
    """After a run, when each step's input is there."""
    seconds = 0
    for number, step in enumerate(work.steps):
        mapping = f"cat {number}/part-* | python3 {step.mapper}.py > mapped"
        seconds += measure(mapping, runs=1, cwd=folder, env=ENV).cpu_seconds
        subprocess.run(f"{sort(step)} mapped > sorted", shell=True, cwd=folder, check=True)
        reducing = f"python3 {step.reducer}.py < sorted > /dev/null"
        seconds += measure(reducing, runs=1, cwd=folder, env=ENV).cpu_seconds
    return seconds / os.process_cpu_count()


def compare(work, peers, data):
    if work.alone:
        peers = [mrlab]
    elif any(step.options for step in work.steps):
        peers = [peer for peer in peers if peer is not madoop]
    timings, digests = {peer: [] for peer in peers}, set()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(SCRIPTS, Path(name, "work")))
        write_input(work, folder, data)
        # Turn about, since a machine's speed drifts.
        for peer in peers + [peer for peer in peers if peer is not hadoop] * (work.runs - 1):
            timing, digest = run(peer, work, folder)
            timings[peer].append(timing)
            digests.add(digest)
        if len(digests) > 1:
            raise SystemExit(f"{work.title}: the peers' rows differ")
        least = "" if work.alone else floor(work, folder)
    best = {peer: min(runs, key=lambda timing: timing.seconds) for peer, runs in timings.items()}
    own = best[mrlab]
    others = [
        f"{best[peer].seconds:.2f} ({best[peer].seconds / own.seconds:.1f}x)"
        if peer in best
        else ""
        for peer in (pipe, madoop, hadoop)
    ]
    return [work.title, own.seconds, f"{own.peak_megabytes:.0f}", least, *others]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder with the books and the export")
    parser.add_argument("--only", action="append", choices=WORKS)
    parser.add_argument("--hadoop", action="store_true", help="time Hadoop's local mode too")
    options = parser.parse_args()
    if not shutil.which("madoop", path=ENV["PATH"]):
        raise SystemExit(
            f"madoop is missing. Run: {shlex.quote(sys.executable)} -m pip install madoop"
        )
    peers = [mrlab, pipe, madoop, *[hadoop] * options.hadoop]
    rows = []
    for name in options.only or WORKS:
        rows.append(compare(WORKS[name], peers, options.data))
        print(*rows[-1], file=sys.stderr)
    header = ["Work", "mrlab, s", "Peak MB", "Floor", "Pipe", "madoop", "Hadoop's local mode"]
    print(table(header, rows), machine(), sep="\n\n")


if __name__ == "__main__":
    main()
