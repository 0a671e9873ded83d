"""A student's folder, and the Job that it makes of each step."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal
lazy import difflib

from mrlab.course.step import Step
from mrlab.course.step_args import ArgsError, StepArgs, parse_args
from mrlab.course.text import decode
from mrlab.errors import MrlabError
from mrlab.streaming.arguments import parse
from mrlab.streaming.errors import BadPathError, RejectedJobError, UnsupportedError
from mrlab.streaming.job import Job

MAX_FILES = 200
MAX_BYTES = 20 << 20


class SubmissionError(MrlabError):
    """The student's files make no job."""

    def __init__(self, kind: Literal["script-missing", "bad-args"], message: str) -> None:
        super().__init__(message)
        self.kind = kind


def is_shipped(name: str) -> bool:
    """Whether an `import` could name this file."""
    return name.endswith(".py") and name.removesuffix(".py").isidentifier()


def plain_job(step: Step, parameters: Mapping[str, int]) -> Job:
    """The step's job, as far as the lab alone settles it."""
    job = parse([*step.options, "-input", "in", "-output", "out"])
    # Without PYTHONPATH a script cannot import its neighbours: Hadoop ships each as a link.
    env = {"PYTHONPATH": "."} | {name: str(parameters[name]) for name in step.parameters}
    return replace(
        job,
        mapper=f"python3 {step.mapper}",
        combiner=step.combiner and f"python3 {step.combiner}",
        reducer=step.reducer and f"python3 {step.reducer}",
        env=job.env + tuple(env.items()),
    )


@dataclass(frozen=True)
class Submission:
    folder: Path  # holds the scripts and the .args files
    names: tuple[str, ...]  # of all that the student's own folder holds

    @property
    def shipped(self) -> list[str]:
        return [n for n in self.names if is_shipped(n) and (self.folder / n).is_file()]

    def require(self, *scripts: str) -> None:
        for script in scripts:
            # Not `exists`: macOS would find Mapper.py, and Hadoop would not.
            if script not in self.shipped:
                raise SubmissionError(
                    "script-missing", f"There is no {script}.{self._near(script)}"
                )

    def remarks(self) -> Iterator[str]:
        for name in self.names:
            if name.endswith(".py") and not is_shipped(name) and not name.startswith("."):
                yield f"{name} is left out, since no import could name it."

    def args(self, step: Step) -> StepArgs:
        name = step.args_file
        if name not in self.names:
            for other in self.names:
                if other.lower() in (name, f"{name}.txt"):
                    raise SubmissionError("bad-args", f"Rename {other} to {name}.")
            return StepArgs()
        try:
            return _parsed((self.folder / name).read_bytes())
        except (ArgsError, MrlabError, OSError) as error:
            raise SubmissionError("bad-args", f"In {name}, {error}") from None

    def job(
        self,
        step: Step,
        inputs: Sequence[str],
        output: str,
        *,
        reducers: int,
        parameters: Mapping[str, int],
        args: StepArgs | None = None,
    ) -> Job:
        args = args or self.args(step)
        self.require(*step.scripts, *filter(None, [step.combiner or args.combiner]))
        return replace(
            args.applied_to(plain_job(step, parameters)),
            inputs=tuple(inputs),
            output=output,
            reducers=(step.reducers or reducers) if step.reducer else 0,
            files=tuple(str(self.folder / name) for name in self.shipped),
        )

    @contextmanager
    def blamed_for_options(self, step: Step) -> Iterator[None]:
        """A job that is turned down for its options is the fault of the step's .args file."""
        try:
            yield
        except (RejectedJobError, UnsupportedError) as error:
            if isinstance(error, BadPathError) or self.args(step) == StepArgs():
                raise
            raise SubmissionError("bad-args", f"In {step.args_file}: {error}") from None

    def _near(self, script: str) -> str:
        by_lower = {name.lower(): name for name in self.names}
        stem = script.removesuffix(".py")
        alike = [name for name in by_lower if name.startswith(stem) and not is_shipped(name)]
        alike += difflib.get_close_matches(script, by_lower, cutoff=0.9)
        return f" Should {by_lower[alike[0]]} have that name?" if alike else ""


@lru_cache(32)
def _parsed(content: bytes) -> StepArgs:
    """Every trial asks again, and telling a file's encoding is slow."""
    return parse_args(decode(content, "it"))


@contextmanager
def snapshot(folder: Path) -> Iterator[Submission]:
    """A copy of the folder's scripts, so that a save in mid-run changes nothing."""
    if not folder.is_dir():
        raise MrlabError(f"{folder} is not a folder. Name the folder that holds your scripts.")
    names = tuple(sorted(path.name for path in folder.iterdir()))
    wanted = [folder / name for name in names if is_shipped(name) or name.endswith(".args")]
    files = [path for path in wanted if path.is_file()]
    if len(files) > MAX_FILES or sum(path.stat().st_size for path in files) > MAX_BYTES:
        raise MrlabError(
            f"{folder} has more than {MAX_FILES} scripts, or more than {MAX_BYTES >> 20} MB of "
            "them. Give the lab's scripts a folder of their own."
        )
    with tempfile.TemporaryDirectory(prefix="mrlab-scripts-") as copy:
        for path in files:
            shutil.copyfile(path, Path(copy, path.name))
        yield Submission(Path(copy), names)
