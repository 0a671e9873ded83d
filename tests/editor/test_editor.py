"""The editor, with real Pyodide. Python takes seconds to load, so most tests share one page."""

import pytest
from playwright.sync_api import expect

from mrlab.course.course import built_in_course
from support import LABS

pytestmark = pytest.mark.browser

WORDCOUNT = "01-wordcount"
MAPPER, REDUCER = (
    (LABS / WORDCOUNT / "solution" / name).read_text() for name in ("mapper.py", "reducer.py")
)
PATIENCE = 120_000


class Editor:
    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def area(self, name):
        self.press(name)
        return self.page.get_by_label(name, exact=True)

    def write(self, files):
        for name, text in files.items():
            self.area(name).fill(text)

    def run(self, files=None, **choices):
        self.write(files or {})
        for label, number in choices.items():
            self.page.get_by_label(label.title()).select_option(str(number))
        self.press("Run")
        return self.page.locator(".verdict").inner_text(timeout=PATIENCE)


@pytest.fixture(scope="module")
def open_lab(chromium, address):
    faults = []
    with chromium.new_context() as context:
        context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: faults.append(message.text))

        def open_lab(name):
            page = context.new_page()
            page.goto(f"{address}{name}.html")
            return Editor(page)

        yield open_lab
    assert not faults


@pytest.fixture(scope="module")
def shared(open_lab):
    return open_lab(WORDCOUNT)


@pytest.fixture
def editor(shared):
    text = "The cat and the hat\nCafé cat\nthe end\n"
    shared.write({"mapper.py": MAPPER, "reducer.py": REDUCER, "lighthouse.txt": text})
    return shared


def test_a_right_job_passes_under_the_chosen_splits_and_reducers(editor):
    assert "✓ Right on this input: 6 rows" in editor.run(splits=3, reducers=4)
    page = editor.page
    page.locator(".stages button", has_text="Split").click()
    expect(page.locator(".card")).to_have_count(3)
    page.locator(".stages button", has_text="Reduce").click()
    expect(page.locator(".card")).to_have_count(4)
    page.locator("button.record", has_text="the").first.click()
    expect(page.locator(".record.on .value")).to_have_text(["1", "1", "1", "3"])


def test_a_wrong_job_is_shown_what_it_lacks(editor):
    lossy = REDUCER.replace("# No new word", "current = None\n#")
    verdict = editor.run({"reducer.py": lossy}, reducers=1)
    assert verdict.startswith("✗ The output is not what this input should give.")
    assert verdict.endswith("missing\nthe⇥3")


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("def f():\n    return '<b>' + 1\nf()", ["line 2, in f", "'<b>' + 1", "TypeError"]),
        ("for x in:", ['File "mapper.py", line 1', "SyntaxError"]),
        ("import sys\nsys.exit('no input')", ["ended with status 1", "no input"]),
        ("def f():\n    f()\nf()", ["RecursionError"]),
        ("while True:\n    print('x' * 999)", ["wrote more than it may"]),
    ],
    ids=["exception", "syntax", "exit", "recursion", "endless output"],
)
def test_a_failure_shows_the_readers_own_traceback(editor, code, told):
    verdict = editor.run({"mapper.py": code})
    assert all(text in verdict for text in told), verdict
    assert not any(ours in verdict for ours in ("runpy", "mrlab/", "/tmp")), verdict
    expect(editor.page.locator(".stages [aria-current]")).to_have_text("Map✗ failed")


@pytest.mark.parametrize(
    ("start", "lines"),
    [
        ("", "open(0, encoding='utf-8')"),
        ("import fileinput", "fileinput.input()"),
        ("import io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')", "sys.stdin"),
        ("import functools\nprint = functools.partial(print, file=open(1, 'w'))", "sys.stdin"),
    ],
    ids=["open(0)", "fileinput", "wrapped stdout", "open(1)"],
)
def test_a_script_may_reach_its_streams_in_any_way(editor, start, lines):
    mapper = MAPPER.replace("for line in sys.stdin", f"{start}\nfor line in {lines}")
    assert "✓" in editor.run({"mapper.py": mapper})


def test_input_may_be_empty_but_not_huge(editor):
    assert "✓ Right on this input: 0 rows" in editor.run({"lighthouse.txt": ""})
    assert "up to 100,000 bytes" in editor.run({"lighthouse.txt": "ab " * 34_000})


def test_very_many_records_need_no_numpy(editor):
    mapper = "for n in range(40_000):\n    print(n, 1, sep='\\t')"
    assert "… and 39,992 more" in editor.run({"mapper.py": mapper}, splits=1)


def test_an_endless_loop_can_be_stopped(editor):
    editor.write({"mapper.py": "while True:\n    pass"})
    editor.press("Run")
    expect(editor.page.locator(".state")).to_contain_text("unning", timeout=PATIENCE)
    editor.press("Stop")
    expect(editor.page.locator(".verdict")).to_contain_text("Stopped.")
    assert "✓" in editor.run({"mapper.py": MAPPER})


def test_code_survives_a_reload_and_a_reset_can_be_undone(page, address):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{address}{WORDCOUNT}.html")
    editor, starter = Editor(page), (LABS / WORDCOUNT / "starter/mapper.py").read_text()
    expect(editor.area("mapper.py")).to_have_value(starter)
    assert not any("pyodide" in url for url in fetched)
    editor.area("mapper.py").fill("")
    page.keyboard.type("if x:\ny")
    for key in ("Enter", "Shift+Tab", "z", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_label("mapper.py")).not_to_be_focused()
    page.reload()
    expect(editor.area("mapper.py")).to_have_value("if x:\n    y\nz")
    editor.press("Reset")
    expect(editor.area("mapper.py")).to_have_value(starter)
    editor.press("Undo reset")
    expect(editor.area("mapper.py")).to_have_value("if x:\n    y\nz")


@pytest.mark.parametrize("name", [lab.name for lab in built_in_course().labs[1:]])
def test_each_labs_starter_fails_and_its_solution_passes(open_lab, labs, name):
    editor = open_lab(name)
    assert "✗" in editor.run()
    names = editor.page.locator(".code .tab").all_inner_texts()
    solution = [labs[name].solution / file for file in names]
    assert "✓" in editor.run({path.name: path.read_text() for path in solution}, splits=3)
    if args := next((file for file in names if file.endswith(".args")), None):
        assert f"In {args}, -mapper is refused" in editor.run({args: "-mapper cat"})
    editor.page.close()


def test_an_instructors_own_lab(open_lab):
    editor = open_lab("my own lab")
    expect(editor.area("keep.py")).to_have_value("# café\n")
    expect(editor.page.get_by_label("Reducers")).to_have_count(0)
    code = (
        "import os, sys\nfor line in sys.stdin:\n"
        "    if len(line) > int(os.environ['WIDTH']):\n        print(line.upper(), end='')\n"
    )
    assert "lines,short is 0 and should be 1" in editor.run({"keep.py": code})
    code += "    else:\n        print('reporter:counter:lines,short,1', file=sys.stderr)"
    assert "✓ Right on this input: 2 rows" in editor.run({"keep.py": code})
    editor.page.get_by_label("WIDTH").fill("6")
    assert "✓ Right on this input: 1 row," in editor.run()
    expect(editor.page.locator(".stages b")).to_have_text(["Split", "Map"])
    editor.page.close()
