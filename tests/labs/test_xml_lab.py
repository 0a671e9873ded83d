import bz2
import gzip
import lzma
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import lists, sampled_from

from lab_runs import ENGINES, run_solution, written
from mrlab.checks.comparison import Layout, as_rows
from mrlab.course.lab import load_lab
from mrlab.engines.local.engine import LocalEngine
from mrlab.streaming.arguments import parse
from support import LABS

LAB = load_lab(LABS / "02-xml")
REFERENCE = LAB.module("reference")
NOTE = "<xml><title>Café €5</title>\n<text>crème</text></xml>\n"
DECLARED = '<?xml version="1.0" encoding="{}"?>\n' + NOTE


def rows(folder, step):
    return sorted(Layout(LAB.step(step).columns).rows(written(folder / "out", step)))


def run_on(folder, name, content, *options):
    (folder / name).write_bytes(content)
    return run_solution(LAB, folder, [name], *options)


@pytest.mark.parametrize("engine", ENGINES)
def test_both_steps_are_as_the_reference_on_wikipedia(tmp_path, real_data, engine):
    export = (real_data / "enwiki-sample.xml").read_text("utf-8")
    # The same pages serve as notes, and the generated hazards go along.
    texts = {"pages.xml": export, "notes.xml": re.sub(r"<(/?)page>", r"<\1xml>", export)}
    for step in LAB.steps:
        [texts[step.name]] = LAB.hook("generate")(step.name, Random(1), 0).texts.values()
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    done = run_solution(LAB, tmp_path, texts, "--on", engine)
    assert done.returncode == 0, done.stderr
    for step in LAB.steps:
        expected = as_rows(getattr(REFERENCE, step.name)(texts, {}))
        assert len(expected) > 99
        assert rows(tmp_path, step.name) == sorted(expected)
    assert re.search(r"xml,malformed +5 +3\s.*wiki,redirects +73\s", done.stdout, re.S)


def test_a_compressed_export_gives_its_most_linked_pages(tmp_path, real_data):
    export = bz2.compress((real_data / "enwiki-sample.xml").read_bytes(), 1)
    done = run_on(tmp_path, "wikipedia.xml.bz2", export, "--plot", "linked.svg")
    for name, value in [("wiki,redirects", 70), ("Aristotle", 6), ("Plato", 6)]:
        assert re.search(rf"{name} +{value}\s", done.stdout), done.stdout + done.stderr
    assert "Aristotle" in (tmp_path / "linked.svg").read_text()
    assert not (tmp_path / "out/summary").exists()


def test_each_file_is_read_however_it_was_saved(tmp_path):
    files = {
        "a.xml.gz": gzip.compress(DECLARED.format("windows-1252").encode("cp1252")),
        "b.xml.xz": lzma.compress(NOTE.encode()),
        "latin-9.xml": DECLARED.format("ISO-8859-15").encode("iso8859-15"),
        "utf-16.xml": DECLARED.format("UTF-16").encode("utf-16"),
        "bom.xml": DECLARED.format("utf-8").replace("\n", "\r\n").encode("utf-8-sig"),
        "says-utf-16.xml": DECLARED.format("utf-16").encode(),
        "saved-anew.xml": DECLARED.format("ISO-8859-1").encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done = run_solution(LAB, tmp_path, files)
    assert done.returncode == 0, done.stderr
    assert rows(tmp_path, "summary") == [("Café €5", "crème")] * len(files)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b'<?xml version="1.0"?><page id="1"></page>', [], "no <xml> (for the step summary) or"),
        (NOTE.encode(), ["--step", "links"], "there is no <page>"),
        (b"<xml><title>never closed", [], "no record"),
        (b'<?xml version="1.0" encoding="klingon"?><xml></xml>', [], "unknown encoding 'klingon'"),
        (DECLARED.format("UTF-8").encode("cp1252"), [], "Save it as UTF-8"),
    ],
)
def test_input_that_gives_nothing_is_named(tmp_path, content, options, cause):
    done = run_on(tmp_path, "in.xml", content, *options)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("step", LAB.steps, ids=lambda step: step.name)
def test_a_sample_is_cut_into_its_records_and_loses_nothing(step):
    [text] = (path.read_text("utf-8") for path in LAB.samples(step))
    pieces = LAB.hook("records")(step.name, text)
    assert "".join(pieces) == text
    assert {len(REFERENCE.records({"": p}, REFERENCE.TAGS[step.name])) for p in pieces} == {1}


@settings(max_examples=25)
@given(lists(sampled_from(["<xml>", "</xml>", "<", "<x", "</xm", "é", "<xml a>"]), min_size=9))
def test_the_reference_finds_the_records_that_the_engine_finds(pieces):
    text, engine = "".join(pieces), LocalEngine()
    with engine.store.scratch() as scratch:
        with engine.store.write(f"{scratch}/in") as file:
            file.write(text.encode())
        places = ["-input", f"{scratch}/in", "-output", f"{scratch}/out"]
        job = ["-D", "mapreduce.job.maps=1", *LAB.steps[0].options, *places]
        [part] = engine.run(parse([*job, "-mapper", "cat", "-reducer", "NONE"])).parts
        with engine.store.read(part) as file:
            assert file.read().decode().split("\t\n")[:-1] == REFERENCE.records({"": text}, "xml")
