"""`mrlab run --trace`, and the viewer in a browser."""

import shutil

import pytest
from playwright.sync_api import expect

from submissions import entry
from support import LABS, mrlab

SOLUTION = LABS / "01-wordcount/solution"
TEXT = "the cat and the hat\nthe the the the\nthe end of the cat\nthe bird\n"
STAGES = ["Split", "Map", "Partition", "Combine", "Sort", "Reduce"]


def run(folder, *options, scripts=SOLUTION, trace="trace.html"):
    (folder / "my text.txt").write_text(TEXT)
    paths = ["--input", "my text.txt", "--output", "out", "--trace", trace]
    return mrlab("run", "01", scripts, *paths, *options, cwd=folder)


def with_mapper(folder, text):
    shutil.copytree(SOLUTION, folder / "scripts")
    (folder / "scripts/mapper.py").write_text(text)
    return folder / "scripts"


@pytest.fixture(scope="module")
def combined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")
    done = run(folder, "--step", "combine", "--reducers", "3")
    assert done.returncode == 0, done.stderr
    return folder / "trace.html"


@pytest.fixture
def show(page):
    """Opens a file, which must need no other and log no error."""
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))

    def show(path):
        own = (path.as_uri(), "data:")
        page.on("request", lambda r: r.url.startswith(own) or problems.append(r.url))
        page.goto(path.as_uri())
        return page

    yield show
    assert not problems


def go(page, stage):
    page.locator(".stages button", has_text=stage).first.click()


@pytest.mark.browser
def test_a_clicked_key_is_followed_through_every_stage(show, combined):
    page = show(combined)
    expect(page.locator(".stages b")).to_have_text(STAGES)
    expect(page.locator(".stages span")).to_have_text(
        [f"{n} records" for n in (4, 16, 16, 9, 9, 7)]
    )
    expect(page.locator(".card header").first).to_contain_text("my text.txt, bytes 0 to 31")
    go(page, "Map")
    page.locator("button.record", has_text="the").first.click()
    expect(page.locator(".journey > span")).to_have_text(
        ["mapped 9 times", "2 after combining", "sent to Reducer 1", "2 read", "1 written"]
    )
    expect(page.locator(".record.on")).to_have_count(9)
    go(page, "Partition")
    expect(page.locator(".skew")).to_contain_text("reducer 1 gets")
    assert sum(map(int, page.locator(".load .size").all_inner_texts())) == 16
    go(page, "Reduce")
    expect(page.locator(".record.on .value").last).to_have_text("9")


@pytest.mark.browser
def test_the_keyboard_is_enough(show, combined):
    page = show(combined)
    current = page.locator(".stages [aria-current] b")
    page.keyboard.press("ArrowRight")
    expect(current).to_have_text("Map")
    for _ in range(10):
        if not page.locator("button.record:focus").count():
            page.keyboard.press("Tab")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".record.on:focus .key")).to_have_text("cat")
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(current).to_have_text("Reduce")
    expect(page.locator("select")).to_have_value("cat")
    page.keyboard.press("Escape")
    expect(page.locator(".record.on")).to_have_count(0)


@pytest.mark.browser
def test_it_fits_a_phone_and_turns_dark(show, combined):
    page = show(combined)
    page.set_viewport_size({"width": 340, "height": 700})
    for stage in STAGES:
        go(page, stage)
        assert page.evaluate("document.documentElement.scrollWidth") == 340, stage
    expect(page.locator(".card").first).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".card").first).to_have_css("background-color", "rgb(22, 26, 33)")


@pytest.mark.browser
def test_a_failed_job_is_traced_so_far_and_its_text_stays_text(show, tmp_path):
    markup = "</script><img src=x onerror=alert(1)><!--"
    mapper = (
        f"import sys\nprint({markup!r}, 1, sep='\\t')\nprint('odd \\t\\33', flush=True)\n"
        f"sys.stdout.buffer.write(b'\\xff\\t1\\n')\nsys.stdin.read()\nraise ValueError({markup!r})"
    )
    done = run(tmp_path, scripts=with_mapper(tmp_path, mapper))
    assert done.returncode == 1
    assert not (tmp_path / "out").exists()
    page = show(tmp_path / "trace.html")
    expect(page.locator(".stages [aria-current]")).to_have_text("Map✗ failed")
    expect(page.locator(".failure")).to_contain_text(f"ValueError: {markup}")
    failed = page.locator(".card.failed")
    expect(failed.locator(".key")).to_have_text([markup, "odd␣", "\\xff"])
    expect(failed.locator(".value").nth(1)).to_have_text("\\u{1b}")
    expect(page.locator("img")).to_have_count(0)
    go(page, "Reduce")
    expect(page.locator(".failure")).to_contain_text("The job failed at Map")


@pytest.mark.browser
def test_a_report_steps_through_the_smallest_failing_input(show, tmp_path):
    folder = entry("01-last-word-lost").write(tmp_path / "work")
    mrlab("check", "01", folder, "--step", "count", "--html", tmp_path / "report.html")
    assert (tmp_path / "report.html").stat().st_size < 50_000
    page = show(tmp_path / "report.html")
    expect(page.locator(".failed .stages b")).to_have_text(["Sort", "Reduce"])
    go(page, "Reduce")
    expect(page.locator(".failed .rows").last).to_have_text("nothing")


@pytest.mark.parametrize(
    ("options", "trace", "message"),
    [
        ((), "my text.txt", "exists already"),
        ((), "out", "a name of its own"),
        ((), "my text.txt/trace.html", "is not a folder"),
        (("--on", "cluster"), "trace.html", "only the local engine can trace"),
    ],
)
def test_what_cannot_be_traced_is_refused_before_any_job(tmp_path, options, trace, message):
    done = run(tmp_path, *options, trace=trace)
    assert done.returncode == 2
    assert message in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [TEXT]
