from pathlib import Path

import pytest

from mrlab import link
from mrlab.errors import MrlabError


def test_file_operations(anywhere, tmp_path):
    top = anywhere.scratch()
    (tmp_path / "shelf/empty").mkdir(parents=True)
    (tmp_path / "shelf/é [1].txt").write_bytes(b"\xff\r\n")
    (tmp_path / "shelf/b.txt").write_bytes(b"12345")

    anywhere.upload(tmp_path / "shelf", f"{top}/shelf")
    anywhere.copy(f"{top}/shelf", f"{top}/new/copy")
    anywhere.rename(f"{top}/new/copy/b.txt", f"{top}/new/copy/c.txt")
    anywhere.make_folder(f"{top}/new/a/b")
    assert anywhere.list(f"{top}/new") == [f"{top}/new/a", f"{top}/new/copy"]
    assert anywhere.glob(f"{top}/{{shelf,new/copy}}/?.txt") == [
        f"{top}/new/copy/c.txt",
        f"{top}/shelf/b.txt",
    ]
    assert anywhere.size(f"{top}/new") == 8

    anywhere.download(f"{top}/new/copy", tmp_path / "back")
    assert sorted(p.name for p in (tmp_path / "back").iterdir()) == ["c.txt", "empty", "é [1].txt"]
    assert (tmp_path / "back/é [1].txt").read_bytes() == b"\xff\r\n"
    with pytest.raises(FileExistsError):
        anywhere.download(f"{top}/shelf/b.txt", tmp_path / "back/é [1].txt")

    anywhere.rename(f"{top}/shelf/b.txt", f"{top}/new", overwrite=True)
    assert anywhere.size(f"{top}/new") == 5
    anywhere.delete(f"{top}/shelf")
    assert anywhere.list(top) == [f"{top}/new"]
    with pytest.raises(FileNotFoundError, match="There is no"):
        anywhere.delete(f"{top}/shelf")
    anywhere.delete(f"{top}/shelf", missing_ok=True)
    anywhere.close()
    assert not anywhere.exists(top)


def test_a_failed_export_keeps_the_old_file(anywhere):
    top = anywhere.scratch()
    assert anywhere.export(f"{top}/pairs", {"old": 1}) == 1
    with pytest.raises(ZeroDivisionError):
        anywhere.export(f"{top}/pairs", ((n, 1 / n) for n in (1, 0)), overwrite=True)
    assert list(anywhere.read(top)) == [("old", 1)]
    assert anywhere.list(top) == [f"{top}/pairs"]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda h: h.export("a/pairs", []), "exists already"),
        (lambda h: h.copy("a/pairs", "a"), "exists already"),
        (lambda h: h.upload("a/pairs", "a"), "exists already"),
        (lambda h: h.rename("a/pairs", "a", overwrite=True), "lies inside it"),
        (lambda h: h.copy("a", "a/b"), "lies inside it"),
        (lambda h: h.copy("a", Path("a/b").absolute()), "lies inside it"),
        (lambda h: h.delete("."), "working folder"),
        (lambda h: h.delete("a/.."), "working folder"),
        (lambda h: h.delete(Path.cwd()), "working folder"),
        (lambda h: h.export(Path.cwd(), [], overwrite=True), "working folder"),
        (lambda h: h.delete(""), "path is empty"),
        (lambda h: h.export("b.gz", []), "compressed"),
        (lambda h: h.export("b", ["ab"]), "is not a pair"),
        (lambda h: h.read("b*"), r"There is no b\*"),
        (lambda h: list(h.read(".")), "is a folder inside"),
        (lambda h: h.mapreduce(".", "b"), "is a folder inside|Not a file"),
        (lambda h: h.glob("a/[b"), "not a pattern"),
        (lambda h: link.connect("spark"), "There is no engine"),
        (lambda h: link.read_text("b"), "Cannot read b"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(hadoop, action, message):
    hadoop.export("a/pairs", {1: 2})
    with pytest.raises(MrlabError, match=message):
        action(hadoop)
    assert hadoop.list() == ["a"]
    assert list(hadoop.read("a")) == [(1, 2)]


@pytest.mark.parametrize("sequence_file", [False, True])
def test_a_file_that_was_cut_short_is_named(hadoop, sequence_file):
    hadoop.export("pairs", [("a", "value")], sequence_file=sequence_file)
    Path("pairs").write_bytes(Path("pairs").read_bytes()[:-3])
    with pytest.raises(MrlabError, match=r"pairs .* damaged"):
        list(hadoop.read("pairs"))
