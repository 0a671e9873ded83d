"""An install from a git URL, which builds the wheel, works with no checkout in sight."""

import shutil
import subprocess
import sys
import sysconfig

from courses import everything_in
from support import ROOT


def test_an_installed_mrlab_needs_no_checkout(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    source = tmp_path / "source"
    for name in ("grader", "labs", "cluster", "docs", "scaffold"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "mkdocs.yml"):
        shutil.copy(ROOT / name, source)
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "-m", "All")

    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    # The libraries are borrowed from here, which saves a minute of downloads.
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    pip = (sys.executable, "-m", "pip", "--python", "venv/bin/python")
    run(*pip, "install", "--no-deps", f"git+{source.as_uri()}")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(source)

    mrlab = "venv/bin/mrlab"
    assert (packages / "mrlab/bundled/cluster/compose.yaml").is_file()
    assert "venv" in run("venv/bin/python", "-c", "import mrlab; print(mrlab.__file__)")
    run(mrlab, "init", "work")
    assert "Score: 20/20" in run(mrlab, "check", "01", "--solution")
    data = ("--input", "work/01-wordcount/data", "--output", "out")
    assert "Most common" in run(mrlab, "run", "01", "--solution", *data)
    run(mrlab, "new-lab", "mine")
    run(mrlab, "handout", "--out", ".")
    names = [name for name, _ in everything_in(next(tmp_path.glob("*.zip")))]
    assert any(name.endswith("bundled/labs/01-wordcount/starter/mapper.py") for name in names)
    assert not [name for name in names if "solution" in name]
    assert "pride" in run(mrlab, "data", "list")
