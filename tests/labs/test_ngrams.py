import re

import pytest
from hypothesis import given
from hypothesis.strategies import text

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

LAB = load_lab(LABS / "04-ngrams")


def paragraphs(book):
    pieces = (" ".join(piece.split()) for piece in re.split(r"\n\s*\n", book))
    return "".join(f"{piece}\n" for piece in pieces if piece)


def run_on(folder, content, *options):
    (folder / "book.txt").write_bytes(content.encode())
    return run_solution(LAB, folder, ["book.txt"], *options)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_step_is_as_the_reference_on_real_books(tmp_path, real_data, engine):
    books = [real_data / book for book in BOOKS]
    done = run_solution(LAB, tmp_path, books, "--on", engine, "--set", "N=2", "--set", "K=500")
    assert done.returncode == 0, done.stderr
    texts = {book: paragraphs((real_data / book).read_text(BOOKS[book])) for book in BOOKS}
    assert_as_the_reference(LAB, tmp_path / "out", texts, {"N": 2, "K": 500})


def test_a_book_shows_its_top_4_grams_and_a_bar_for_each(tmp_path, real_data):
    done = run_solution(LAB, tmp_path, [real_data / "1342-0.txt"], "--plot", "top.svg")
    assert re.search(r"Most common 4-grams.*i do not know +19 +know +0\.\d\d", done.stdout, re.S)
    assert "lady catherine de bourgh" in (tmp_path / "top.svg").read_text()


@pytest.mark.docker
@pytest.mark.full
def test_the_printed_commands_give_the_same_on_the_cluster(tmp_path, cluster):
    book = "The owl sat. The\nowl sat on the café's\nroof.\n\nThe owl flew " * 12
    (tmp_path / "book.txt").write_text(book, "utf-8")
    here, there = paste_commands(LAB, tmp_path, ["book.txt"], "--set", "N=3")
    assert_as_the_reference(LAB, there, {"book.txt": paragraphs(book)}, {"N": 3, "K": 10})
    for step in LAB.steps:
        assert written(here, step.name) == written(there, step.name)


@given(text("ab \t\n\f"))
def test_lines_are_joined_up_to_each_blank_one(book):
    joined = "".join(LAB.hook("prepare")(re.findall(r".*\n|.+", book)))
    assert re.sub(r"[^\S\n]+", " ", joined) == paragraphs(book)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_ngram_crosses_a_line_but_no_paragraph_or_file(tmp_path, line_end):
    (tmp_path / "a.txt").write_bytes("one\ntwo\n \nthree\nfour".replace("\n", line_end).encode())
    (tmp_path / "b.txt").write_text("five six")
    run_solution(LAB, tmp_path, ["a.txt", "b.txt"], "--set", "N=2", "--step", "count")
    rows = sorted(written(tmp_path / "out", "count").splitlines())
    assert rows == [b"five six\t1", b"one two\t1", b"three four\t1"]


def test_single_words_have_no_next(tmp_path):
    refused = run_on(tmp_path, "an owl", "--set", "N=1", "--step", "next")
    assert (refused.returncode, "--set N=2" in refused.stderr) == (2, True)
    assert run_on(tmp_path, "an owl", "--set", "N=1").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["count", "top"]


def test_blank_input_is_named_and_leaves_no_output(tmp_path):
    done = run_on(tmp_path, "\n  \n")
    assert (done.returncode, "holds no record" in done.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


def test_an_empty_result_is_explained(tmp_path):
    done = run_on(tmp_path, "too few words\n\nin each", "--plot", "top.png")
    assert done.returncode == 0, done.stderr
    assert "No 4-grams: no paragraph has that many words" in done.stdout
