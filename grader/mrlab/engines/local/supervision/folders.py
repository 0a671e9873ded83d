"""The folders that scripts see: a Python with the standard library alone, and one per task."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


def make_root(shared: bool) -> Path:
    """An empty virtual environment. If `shared`, another user may run it."""
    root = Path(mkdtemp(prefix="mrlab-")).resolve()
    interpreter = Path(vars(sys).get("_base_executable") or sys.executable).resolve()
    (root / "bin").mkdir()
    (root / "pyvenv.cfg").write_text(
        f"home = {interpreter.parent}\ninclude-system-site-packages = false\n"
    )
    for name in ("python", "python3"):
        (root / "bin" / name).symlink_to(interpreter)
    if shared:
        for path in (root, root / "bin", root / "pyvenv.cfg"):
            path.chmod(0o755)
    return root


@contextmanager
def task_folder(root: Path, files: Mapping[str, Path], user: int | None) -> Iterator[Path]:
    """A folder whose `work` is the script's own. As on Hadoop, its files are links to copies.

    Each copy lies in a folder of its own, which is why a script cannot import its neighbours
    without PYTHONPATH.
    """
    folder = Path(mkdtemp(prefix="task-", dir=root))
    try:
        work = folder / "work"
        (work / "tmp").mkdir(parents=True)
        for number, (name, source) in enumerate(files.items()):
            _copy(source, folder / str(number) / source.name)
            (folder / str(number)).chmod(0o755)
            if name != "tmp":
                (work / name).symlink_to(f"../{number}/{source.name}")
        if user is not None:
            for path, mode in ((folder, 0o755), (work, 0o777), (work / "tmp", 0o777)):
                path.chmod(mode)
        yield folder
    finally:
        remove(folder, user)


def environment(root: Path, work: Path, job_env: Mapping[str, str]) -> dict[str, str]:
    """Nothing of the user's own environment is in it."""
    return {
        "PATH": f"{root}/bin:{SYSTEM_PATH}",
        "LANG": "C.UTF-8",
        "HOME": "/home/",
        "PWD": str(work),
        **job_env,
        "TMPDIR": str(work / "tmp"),
    }


def find_program(root: Path, work: Path, name: str) -> Path | None:
    """Looks in the task's folder, then on PATH; the job's own PATH plays no part."""
    folders = [work] if "/" in name else [work, root / "bin", *map(Path, SYSTEM_PATH.split(":"))]
    paths = (folder / name for folder in folders)
    return next((path for path in paths if path.is_file() and os.access(path, os.X_OK)), None)


def remove(folder: Path, user: int | None) -> None:
    try:
        shutil.rmtree(folder)
    except FileNotFoundError:
        pass
    except OSError:  # the script has locked a folder, or only its user may empty one
        command = ["/bin/sh", "-c", 'exec 2>&-; chmod -R u+rwx "$0"; rm -rf "$0"', str(folder)]
        subprocess.run(command, user=user, group=user, cwd="/")
        shutil.rmtree(folder, ignore_errors=True)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    if source.is_dir():
        target.mkdir()
        target.chmod(0o755)
        for child in source.iterdir():
            _copy(child, target / child.name)
    else:
        shutil.copyfile(source, target)
        target.chmod(0o555)
