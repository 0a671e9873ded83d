import json
import shutil
import sys
import zipfile

import pytest

from mrlab.cli import main
from support import LABS, mrlab

LAB = LABS / "01-wordcount"


def solve(workspace, *names):
    for name in names:
        shutil.copy(LAB / "solution" / name, workspace / "01-wordcount")


def test_init_never_overwrites_work(workspace):
    mapper, reducer = (workspace / "01-wordcount" / n for n in ("mapper.py", "reducer.py"))
    mapper.write_text("mine")
    reducer.unlink()
    assert mrlab("init", workspace).returncode == 0
    assert mapper.read_text() == "mine"
    assert reducer.read_text() == (LAB / "starter/reducer.py").read_text()


def test_a_bare_check_takes_the_first_unfinished_lab(workspace):
    done = mrlab("check", cwd=workspace)
    assert done.returncode == 1
    assert "01-wordcount" in done.stdout
    assert "mapper.py is still the starter" in done.stdout
    assert "Score: 0/20" in done.stdout


def test_check_outside_a_workspace_says_how_to_start(tmp_path):
    done = mrlab("check", "01", cwd=tmp_path)
    assert (done.returncode, "mrlab init" in done.stderr) == (2, True)


def test_hints_come_one_by_one_for_the_first_failing_step(workspace):
    assert "Hint 2" not in mrlab("hint", cwd=workspace).stdout
    solve(workspace, "mapper.py")
    assert "Hint 3 of 4: The reducer" in mrlab("hint", "1", cwd=workspace).stdout
    assert "Hint 4 of 4" in mrlab("hint", "1", cwd=workspace).stdout
    solve(workspace, "mapper.py", "reducer.py")
    assert "Hint 1 of 3: A combiner" in mrlab("hint", cwd=workspace / "01-wordcount").stdout


def test_solution_prints_the_steps_files_alone():
    printed = mrlab("solution", "wordcount", "count").stdout
    assert (LAB / "solution/reducer.py").read_text() in printed
    assert "combiner.py" not in printed


def test_explain_knows_a_diagnosis_and_suggests_one():
    assert "after its\nloop" in mrlab("explain", "last-key-lost").stdout
    assert "last-key-lost" in mrlab("explain", "last-key").stderr


def test_reset_keeps_every_old_file(workspace):
    folder = workspace / "01-wordcount"
    for text in ("first", "second"):
        (folder / "mapper.py").write_text(text)
        assert mrlab("reset", "01", "mapper.py", cwd=workspace).returncode == 0
    assert {path.read_text() for path in folder.glob("*.old")} == {"first", "second"}
    assert (folder / "mapper.py").read_text() == (LAB / "starter/mapper.py").read_text()


def test_pack_names_what_is_missing_and_scores_the_zip(workspace):
    solve(workspace, "mapper.py", "reducer.py")
    (workspace / "01-wordcount/combiner.py").unlink()
    (workspace / "01-wordcount.zip").write_text("handed in before")
    done = mrlab("pack", "01", cwd=workspace)
    assert "Missing: combiner.py" in done.stdout
    assert "01-wordcount.zip, which scores 14/20" in done.stdout
    assert (workspace / "01-wordcount-earlier.zip").read_text() == "handed in before"
    with zipfile.ZipFile(workspace / "01-wordcount.zip") as archive:
        assert archive.namelist() == ["mapper.py", "reducer.py", "mrlab.json"]
        assert json.loads(archive.read("mrlab.json"))["lab"] == "01-wordcount"


def test_a_file_in_the_way_is_one_line_and_no_traceback(tmp_path):
    (tmp_path / "file").touch()
    done = mrlab("init", tmp_path / "file")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_windows_is_told_the_ways_in(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "wsl --install" in capsys.readouterr().err
