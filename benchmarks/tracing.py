"""What `--trace` adds to `mrlab run`, on a text and on ten times that text.

python benchmarks/tracing.py BOOK
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measure import Timing, machine, measure, table

SIZES = (3.5e6, 35e6)


def timed(folder: Path, *options: str) -> Timing:
    command = [sys.executable, "-m", "mrlab", "run", "01", "--solution", "--input", "text"]
    return measure(
        [*command, "--output", "out", *options],
        runs=2,
        prepare=lambda: shutil.rmtree(folder / "out", ignore_errors=True),
        cwd=folder,
    )


def main(book: Path) -> None:
    text, rows = book.read_bytes(), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in SIZES:
            with (folder / "text").open("wb") as file:
                file.writelines([text] * max(1, round(size / len(text))))
            plain, traced = timed(folder), timed(folder, "--trace", "out/trace.html")
            rows.append(
                [
                    f"{(folder / 'text').stat().st_size / 1e6:.1f} MB",
                    plain.seconds,
                    traced.seconds,
                    traced.seconds / plain.seconds,
                    traced.cpu_seconds / plain.cpu_seconds,
                    f"{plain.peak_megabytes:.0f}, {traced.peak_megabytes:.0f}",
                    f"{(folder / 'out/trace.html').stat().st_size / 1e3:.0f} KB",
                ]
            )
    header = ["Input", "Plain (s)", "Traced (s)", "Time ratio", "CPU ratio", "Peak MB", "Page"]
    print(table(header, rows), machine(), sep="\n\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
