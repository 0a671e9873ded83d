import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from submissions import entry
from support import LABS, mrlab, start_mrlab

LAB = LABS / "01-wordcount"


def checked(folder, *options):
    done = mrlab("check", "01", folder, "--json", folder / "result.json", *options)
    return done, json.loads((folder / "result.json").read_text())


def first_failure(result):
    return next(check for check in result["checks"] if check["status"] == "failed")


def test_a_failure_shows_cause_input_nudge_and_command(tmp_path):
    done, result = checked(entry("01-last-word-lost").write(tmp_path))
    assert done.returncode == 1
    assert (result["format"], result["lab"], result["max_score"]) == (1, "01-wordcount", 20)
    assert {"name", "step", "status", "score", "max_score", "message", "diagnosis"} <= set(
        result["checks"][0]
    )
    assert "reducer.py never writes its last word." in done.stdout
    assert "⇥1" in done.stdout
    failure = first_failure(result)
    shown = {exhibit["label"]: exhibit["lines"] for exhibit in failure["exhibits"]}
    assert len(shown["input"]) <= 2
    again = subprocess.check_output(failure["command"], shell=True, cwd=tmp_path, text=True)
    assert again.splitlines() == shown["you wrote"] != shown["expected"]


def test_a_crash_shows_the_students_traceback_alone(tmp_path):
    done, _ = checked(entry("01-typo").write(tmp_path))
    assert 'File "reducer.py", line' in done.stdout
    assert "NameError: name 'cuont' is not defined" in done.stdout
    assert "/tmp/" not in done.stdout
    assert "mrlab/" not in done.stdout


def test_replay_fails_until_the_mistake_is_mended(tmp_path):
    command = first_failure(checked(entry("01-first-split-alone").write(tmp_path))[1])["command"]
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    assert command.startswith("mrlab replay")
    again = subprocess.run(command, shell=True, cwd=tmp_path, env=path, capture_output=True)
    assert (again.returncode, b"[needs-one-split]" in again.stdout) == (1, True)
    shutil.copy(LAB / "solution/mapper.py", tmp_path)
    assert subprocess.run(command, shell=True, cwd=tmp_path, env=path).returncode == 0


@pytest.mark.parametrize("inside", [False, True])
def test_plain_pytest_agrees_and_ignores_the_students_settings(tmp_path, inside):
    folder = entry("01-counts-lines").write(tmp_path / "student")
    (folder / "conftest.py").write_text("raise SystemExit('the conftest ran')")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = -k nothing\n")
    report = tmp_path / "pytest.json"
    done = subprocess.run(
        [sys.executable, "-Pm", "pytest", LAB, "--submission", folder, f"--report-json={report}"],
        cwd=folder if inside else tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "counts its lines" in done.stdout
    assert json.loads(report.read_text()) == checked(folder)[1]


def test_a_report_never_replaces_other_work(tmp_path):
    shutil.copytree(LAB / "solution", tmp_path, dirs_exist_ok=True)
    done = mrlab("check", "01", tmp_path, "--json", tmp_path / "mapper.py")
    assert done.returncode == 2
    assert (tmp_path / "mapper.py").read_text() == (LAB / "solution/mapper.py").read_text()


@pytest.mark.browser
def test_the_page_stands_alone_and_keeps_output_as_text(tmp_path, page):
    shutil.copytree(LAB / "solution", tmp_path, dirs_exist_ok=True)
    markup = "<script>document.title = 'ran'</script>"
    (tmp_path / "mapper.py").write_text(
        f"import sys\nsys.stdin.read()\nprint({markup!r}, '\\33[2J')"
    )
    done, _ = checked(tmp_path, "--html", tmp_path / "report.html")
    assert "\33" not in done.stdout
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert page.title() == "01-wordcount: 9/20"
    assert markup in page.locator(".failed").first.inner_text()
    assert [url for url in requests if not url.startswith(("data:", "about:"))] == [page.url]


def test_watch_checks_again_on_a_save(workspace):
    folder = workspace / "01-wordcount"
    with start_mrlab("check", "--watch", cwd=folder) as watcher:
        try:
            scores = (line for line in watcher.stdout if line.startswith("Score"))
            assert next(scores) == "Score: 0/20\n"
            (folder / "mapper.py").write_text((LAB / "solution/mapper.py").read_text())
            assert next(scores) == "Score: 4/20\n"
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 130
