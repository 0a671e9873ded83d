import gzip
import math

import pytest

from lab_runs import (
    BOOKS,
    ENGINES,
    assert_as_the_reference,
    paste_commands,
    run_solution,
    written,
)
from mrlab.course.lab import load_lab
from support import LABS

LAB = load_lab(LABS / "03-tfidf")


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(files)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_step_is_as_the_reference_on_real_books(tmp_path, real_data, engine):
    done = run_solution(LAB, tmp_path, [real_data / book for book in BOOKS], "--on", engine)
    assert done.returncode == 0, done.stderr
    texts = {book: (real_data / book).read_text(encoding) for book, encoding in BOOKS.items()}
    assert_as_the_reference(LAB, tmp_path / "out", texts, {"N_DOCS": 5, "K": 10})
    for word in (*BOOKS, "gryphon", "bingley", "dedalus"):
        assert word in done.stdout


@pytest.mark.docker
@pytest.mark.full
def test_the_printed_commands_give_the_same_on_the_cluster(tmp_path, cluster):
    texts = {"Bob's Café, 100%20?#.txt": "an owl, an élan\n", "b.txt": "owl " * 30, "empty": ""}
    here, there = paste_commands(LAB, tmp_path, save(tmp_path, texts), "--set", "K=2")
    assert_as_the_reference(LAB, there, texts, {"N_DOCS": 3, "K": 2})
    assert written(here, "keywords") == written(there, "keywords")


def test_an_empty_file_is_a_document_and_a_packed_one_keeps_its_name(tmp_path):
    files = {
        "a.txt.gz": gzip.compress(b"owl owl"),
        "[b] $c_$.txt": "élan".encode("utf-16"),
        "e": "",
    }
    done = run_solution(LAB, tmp_path, save(tmp_path, files), "--plot", "words.png")
    assert done.returncode == 0, done.stderr
    assert sorted(written(tmp_path / "out", "tfidf").decode().splitlines()) == [
        f"owl\ta.txt.gz\t{2 * math.log(3)}",
        f"élan\t[b] $c_$.txt\t{math.log(3)}",
    ]
    assert "[b] $c_$.txt" in done.stdout
    assert (tmp_path / "words.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x/a.txt": "owl", "y/a.txt": "cat"}, "have one name"),
        ({"a.txt": "owl", "_b.txt": "cat"}, "Rename '_b.txt'"),
        ({"a.txt": "owl", "b:c.txt": "cat"}, "Rename 'b:c.txt'"),
        ({"a.txt": "", "b.txt": ""}, "holds no record"),
    ],
)
def test_bad_input_is_named_and_leaves_no_output(tmp_path, files, cause):
    done = run_solution(LAB, tmp_path, save(tmp_path, files))
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"a.txt": "an owl"}, "With one document every score is 0"),
        ({"a.txt": "1 2 3", "b.txt": "\n"}, "No document has a word in it"),
    ],
)
def test_a_result_that_says_nothing_is_explained(tmp_path, files, told):
    done = run_solution(LAB, tmp_path, save(tmp_path, files), "--plot", "words.svg")
    assert (done.returncode, told in done.stdout) == (0, True), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("step", "row"), [("tf", "the 15"), ("df", "the 4"), ("tfidf", "bees 5.55")]
)
def test_an_early_step_is_summed_up_by_its_own_number(tmp_path, step, row):
    done = run_solution(LAB, tmp_path, [LAB.folder / "data"], "--step", step)
    assert row in " ".join(done.stdout.split())
    assert not (tmp_path / "out" / "keywords").exists()


SCORES = {"ant": "3.0", "bee": "2.000002", "cat": "2.0", "dog": "2.0", "elk": "1.999997"}


@pytest.mark.parametrize(
    ("ranking", "alone", "chained"),
    [
        ("ant bee cat", True, True),
        ("ant cat bee", True, True),  # 2e-6 apart
        ("ant cat dog", True, True),  # the same, across the cut
        ("ant bee dog", False, True),  # equal
        ("ant bee elk", False, False),  # 3e-6 apart
        ("bee ant cat", False, False),
        ("ant bee bee", False, False),
        ("ant bee", False, False),
        ("ant bee cat dog", False, False),
    ],
)
def test_only_words_whose_scores_all_but_agree_may_swap(ranking, alone, chained):
    texts = {"part": "".join(f"{word}\td\t{score}\n" for word, score in SCORES.items())}
    rows = [("d", str(rank), word, SCORES[word]) for rank, word in enumerate(ranking.split(), 1)]
    accepts = LAB.hook("accepts")
    assert accepts("keywords", texts, {"K": 3}, rows, False) == alone
    assert accepts("keywords", texts, {"K": 3}, rows, True) == chained
    assert not accepts("keywords", texts, {"K": 3}, [(*row[:3], "2.5") for row in rows], True)
