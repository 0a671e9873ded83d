"""Times `mrlab grade` on classes made from the corpus of lab 01.

python benchmarks/classroom.py speed|runaways|memory|cluster [STUDENTS]
"""

import csv
import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from measure import Timing, machine, measure, table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from classes import RUNAWAYS, inside, solution, write
from submissions import CORPUS

MRLAB = [sys.executable, "-Pm", "mrlab"]
LAB = "01-wordcount"


def mixed_class(folder: Path, size: int) -> Path:
    """Half of it right, in several ways, and half going through the corpus's mistakes."""
    entries = [entry for entry in CORPUS if entry.lab == LAB]
    right, wrong = (cycle(e for e in entries if e.right == kind) for kind in (True, False))
    for number in range(size):
        own = next(wrong if number % 2 else right).write(folder / f"student-{number}")
        # Equal submissions would be checked only once.
        (own / "about.py").write_text(f"NUMBER = {number}\n")
    return folder


def grade(submissions: Path, out: Path, *options: str) -> Timing:
    return measure([*MRLAB, "grade", LAB, submissions, "--out", out, *options], runs=1)


def scores(out: Path) -> list[str]:
    with (out / "grades.csv").open() as file:
        return [row["score"] for row in csv.DictReader(file)]


def speed(home: Path, size: int = 200) -> str:
    folder = mixed_class(home / "class", size)
    isolated = grade(folder, home / "isolated")
    again = grade(folder, home / "isolated")
    (home / "bare" / "private").mkdir(parents=True)
    shutil.copy(home / "isolated" / "private" / "seed", home / "bare" / "private")
    bare = grade(folder, home / "bare", "--no-isolation")
    assert scores(home / "isolated") == scores(home / "bare")
    runs = {"In containers": isolated, "`--no-isolation`": bare, "Again, nothing changed": again}
    return table(
        [f"{size} submissions", "Seconds", "Against no isolation"],
        [[name, run.seconds, run.seconds / bare.seconds] for name, run in runs.items()],
    )


def runaways(home: Path) -> str:
    rows = []
    for name, code in {"is right": solution()["mapper.py"].decode(), **RUNAWAYS}.items():
        folder = write(home / name, inside("student/", solution(mapper=code)))
        rows.append([name, grade(folder, home / f"{name}-out").seconds])
    return table(["One submission whose mapper", "Seconds"], rows)


def memory(home: Path, size: int = 2000) -> str:
    """The main process's memory depends on the class's size alone, so no script need run."""
    rows = []
    for count in (size // 10, size):
        folder = home / str(count)
        for number in range(count):
            files = {"count.args": "-wrong", "mapper.py": f"{number} +", "old.py": varied(number)}
            write(folder / f"student-{number}", files)
        run = grade(folder, home / f"{count}-out", "--no-isolation")
        rows.append([count, run.peak_megabytes, run.seconds])
    return table(["Submissions", "Peak MB", "Seconds"], rows)


def varied(number: int) -> str:
    """As long as a real submission, and unlike the others, for the search for similar work."""
    return "".join(f"v{number * n % 997} = {number % (n + 2)} + {n}\n" for n in range(60))


def cluster(home: Path, size: int = 4) -> str:
    folder = mixed_class(home / "class", size)
    runs = {on: grade(folder, home / on, "--on", on).seconds for on in ("local", "cluster")}
    return table(
        [f"{size} submissions", "Seconds", "Each"],
        [[f"`--on {on}`", seconds, seconds / size] for on, seconds in runs.items()],
    )


if __name__ == "__main__":
    benchmarks = {run.__name__: run for run in (speed, runaways, memory, cluster)}
    if sys.argv[1:2] == [] or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        print(benchmarks[sys.argv[1]](Path(home), *map(int, sys.argv[2:])))
    print(f"\n{machine()}")
