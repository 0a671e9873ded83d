"""What the site's build writes for the editor."""

import json

import pytest

from mrlab.editor import pyodide
from mrlab.errors import MrlabError


def test_nothing_is_published_that_the_first_step_does_not_need(pages):
    exercise = (pages / "editor/labs/my own lab.json").read_text()
    assert json.loads(exercise)["modules"].keys() == {"lab.py", "reference.py", "rules.py"}
    for secret in ("the model answer", "secret_of_a_later_step", "numpy", "generate"):
        assert secret not in exercise


def test_a_damaged_cache_is_not_used_and_no_npm_is_explained(tmp_path, monkeypatch):
    archive = tmp_path / f"editor/pyodide-{pyodide.VERSION}.tgz"
    archive.parent.mkdir()
    archive.write_bytes(b"half a download")
    monkeypatch.setenv("MRLAB_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MrlabError, match=r"Install Node\.js") as error:
        pyodide.write_pyodide(tmp_path / "out")
    assert str(archive) in str(error.value)


def test_a_download_with_another_checksum_is_thrown_away(tmp_path, monkeypatch):
    monkeypatch.setenv("MRLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(pyodide, "INTEGRITY", "sha512-another")
    with pytest.raises(MrlabError, match="another checksum"):
        pyodide.write_pyodide(tmp_path / "out")
    assert [path.name for path in tmp_path.rglob("*")] == ["editor"]
