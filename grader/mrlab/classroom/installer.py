"""Installs this handout, or renews an older one. Your own work is never changed."""

# A handout carries this file as install.py. It runs before mrlab is there, and perhaps under an
# old Python, so it keeps to the standard library and to plain syntax.

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

NEEDED = (3, 15)
EDITION = ".mrlab/course/handout.json"
ACTIVATE_MARK = "# Written by the course's handout. Use it with: source activate\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where your labs are, or will be")
    parser.add_argument("--older", action="store_true", help="go back to an older handout")
    arguments = parser.parse_args()
    _require_python()
    try:
        with tempfile.TemporaryDirectory(prefix="mrlab-handout-") as scratch:
            _install(_unpacked(Path(scratch)), arguments.folder, arguments.older)
    except (OSError, zipfile.BadZipFile) as error:
        sys.exit(f"The handout is not installed: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to finish.")


def _require_python() -> None:
    if sys.platform == "win32":
        sys.exit("On Windows, run `wsl --install` in PowerShell, then run this inside Ubuntu.")
    if sys.version_info[:2] < NEEDED:
        version = ".".join(map(str, NEEDED))
        python = shutil.which(f"python{version}")
        if not python:
            sys.exit(f"The course needs Python {version}: see python.org, or `uv python install`.")
        sys.exit(subprocess.call([python, *sys.argv]))


def _unpacked(scratch: Path) -> Path:
    here = Path(__file__).resolve().parent
    if here.is_dir():
        return here
    with zipfile.ZipFile(here) as archive:
        archive.extractall(scratch)
    return scratch


def _install(handout: Path, folder: "Path | None", older: bool) -> None:  # noqa: UP037
    edition = json.loads((handout / "course/handout.json").read_bytes())
    around = [place for place in (Path.cwd(), *Path.cwd().parents) if (place / EDITION).is_file()]
    root = (folder or (around[0] if around else Path.home() / edition["name"])).resolve()
    if (root / "course.toml").exists():
        sys.exit(f"{root} is an instructor's course. Name another folder after the handout.")
    if (root / EDITION).is_file():
        installed = json.loads((root / EDITION).read_bytes())
        if installed["name"] != edition["name"]:
            sys.exit(f"{root} holds the course {installed['name']}. Name another folder.")
        if installed["made"] > edition["made"] and not older:
            sys.exit(f"{root} has a newer handout than this one. To go back, add --older.")

    # Apart from the labs, so that their folder stays small enough to zip or to keep in git.
    data_home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    environment = data_home / "mrlab" / edition["name"]
    _install_wheel(next(handout.glob("mrlab-*.whl")), environment)
    python = environment / "bin/python"
    if subprocess.call([python, "-Im", "mrlab", "install-handout", handout, root]):
        sys.exit(2)
    activate = shlex.quote(str(_write_activate(root, environment)))
    first_lab = shlex.quote(str(root / next(iter(edition["labs"]))))
    print(f"\nNow, and in each new terminal:  source {activate}")
    print(f"Then:  cd {first_lab} && mrlab check")


def _install_wheel(wheel: Path, environment: Path) -> None:
    python, stamp = environment / "bin/python", environment / "wheel.sha256"
    pip = [str(python), "-Im", "pip", "--disable-pip-version-check", "--quiet"]
    has_pip = python.exists() and not subprocess.call([*pip, "-V"], stdout=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-Im", "venv", "--clear", environment]):
        sys.exit("This Python cannot make an environment. `uv python install` gives one that can.")
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == digest:
        return
    print("Installing mrlab and its libraries...", flush=True)
    stamp.unlink(missing_ok=True)
    # Two different wheels may have one version, and pip then skips the second unless forced.
    for options in ([], ["--force-reinstall", "--no-deps"]):
        if subprocess.call([*pip, "install", *options, wheel]):
            sys.exit("pip failed; see above. Check your connection, and run this again.")
    stamp.write_text(digest)


def _write_activate(root: Path, environment: Path) -> Path:
    script, mark = root / "activate", ACTIVATE_MARK.encode()
    if script.exists() and not (script.is_file() and script.read_bytes().startswith(mark)):
        script = root / ".mrlab/activate"  # the name is taken by something of the student's
    source, course = shlex.quote(str(environment / "bin/activate")), shlex.quote(str(root))
    script.write_text(f"{ACTIVATE_MARK}. {source}\nexport MRLAB_COURSE={course}\n", "utf-8")
    return script


if __name__ == "__main__":
    main()
