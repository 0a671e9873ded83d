"""The output folder. Parts are drafts until the whole job has succeeded."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mrlab.engines.local.compression import compressor
from mrlab.engines.local.records import Batch, Records
from mrlab.engines.local.store import local_path
from mrlab.streaming.errors import BadPathError, RejectedJobError
from mrlab.streaming.plan import LineFormat, Plan

DRAFTS = "_temporary"


class Part:
    def __init__(self, file: BinaryIO, plan: Plan) -> None:
        self.count = 0
        self._file, self._form = file, plan.part_format
        self._compressor = compressor(plan.part_suffix) if plan.part_suffix else None

    def write(self, batch: Batch) -> None:
        self.count += batch.count()
        for block in batch.lines(self._form):
            self._write(block)

    def write_lines(self, block: bytes, form: LineFormat) -> None:
        """A script's lines are cut into key and value and joined again, so one may gain a tab."""
        count = block.count(b"\n")
        if form.separator == self._form.separator and _all_have_values(block, count, form):
            self.count += count
            self._write(block)
        else:
            self.write(Records.parse(block.splitlines(), form))

    def finish(self) -> None:
        if self._compressor:
            self._file.write(self._compressor.flush())

    def _write(self, block: bytes) -> None:
        self._file.write(self._compressor.compress(block) if self._compressor else block)


class Output:
    def __init__(self, plan: Plan) -> None:
        if not plan.job.output:
            raise RejectedJobError("-output is empty. Name a folder that does not exist yet.")
        self._plan, self.folder = plan, local_path(plan.job.output)

    def refuse_existing(self) -> None:
        if self.folder.exists(follow_symlinks=False):
            raise BadPathError(
                f"Output directory {self.folder} already exists. Remove it, or choose another name."
            )

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """As on Hadoop, a failed job leaves the empty folder. An interrupted one leaves nothing."""
        try:
            self.folder.mkdir(parents=True)
        except OSError as error:
            raise BadPathError(f"Cannot make the output {self.folder}: {error.strerror}") from None
        try:
            (self.folder / DRAFTS).mkdir()
            yield
            shutil.rmtree(self.folder / DRAFTS)
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    @contextmanager
    def part(self, number: int) -> Iterator[Part]:
        path = self.folder / DRAFTS / f"part-{number:05}{self._plan.part_suffix}"
        with path.open("wb") as file:
            yield (part := Part(file, self._plan))
            part.finish()
        if not self._plan.writes_parts or (self._plan.job.lazy_output and not part.count):
            path.unlink()

    def commit(self) -> tuple[str, ...]:
        drafts: list[Path] = sorted((self.folder / DRAFTS).iterdir())
        parts = tuple(str(draft.rename(self.folder / draft.name)) for draft in drafts)
        if self._plan.properties.flag("mapreduce.fileoutputcommitter.marksuccessfuljobs", True):
            (self.folder / "_SUCCESS").touch()
        return parts


def _all_have_values(block: bytes, lines: int, form: LineFormat) -> bool:
    if form.separator is None:
        return True
    if len(form.separator) > 1 or form.separator == b"\n" or form.key_fields > len(block):
        return False
    others = bytes(range(256)).translate(None, form.separator + b"\n")
    return block.translate(None, others).count(form.separator * form.key_fields + b"\n") == lines
