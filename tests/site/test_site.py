"""The built site in a browser. `visitor` also fails on a console error or another host."""

import pytest
from playwright.sync_api import expect

from support import mrlab, serving

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 700}


def addresses(folder):
    return sorted(f"{page.parent.relative_to(folder)}/" for page in folder.rglob("index.html"))


def test_every_page_fits_a_phone_and_shows_its_pictures(built, site, visitor):
    visitor.set_viewport_size(PHONE)
    pages = addresses(built("mkdocs"))
    assert len(pages) > 25
    for page in pages:
        visitor.goto(site + page)
        assert visitor.evaluate("document.documentElement.scrollWidth") == PHONE["width"], page
        assert visitor.evaluate("[...document.images].every(image => image.naturalWidth)"), page
        assert "generated:" not in visitor.locator("article").inner_text(), page


def test_search_finds_a_diagnosis(site, visitor):
    visitor.goto(site)
    visitor.get_by_role("textbox", name="Search").press_sequentially("last-key-lost", delay=20)
    visitor.locator(".md-search-result__link[href*='#last-key-lost']").click(timeout=60_000)
    expect(visitor.locator("#last-key-lost")).to_be_in_viewport()


def test_the_tabs_lead_to_a_lab_and_its_formulas(either_site, visitor):
    visitor.goto(either_site)
    visitor.locator(".md-tabs").get_by_role("link", name="Labs").click()
    visitor.locator(".md-sidebar--primary").get_by_role("link", name="TF-IDF").click()
    expect(visitor.locator("h1")).to_contain_text("TF-IDF")
    expect(visitor.locator(".formula mfrac").first).to_contain_text("N_DOCS")


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_the_colours_follow_the_readers_system(site, visitor, scheme, is_dark):
    visitor.emulate_media(color_scheme=scheme)
    visitor.goto(f"{site}concepts/mapreduce/")
    red = visitor.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red < 128) == is_dark


def test_a_course_gets_its_own_site(tmp_path, visitor):
    (tmp_path / "course.toml").write_text(
        'title = "Data <b>at</b> scale"\nversion = "1"\n[[labs]]\nlab = "04"\n'
    )
    done = mrlab("site", "--out", "public", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [path.name for path in (tmp_path / "public/labs").iterdir()] == ["04-ngrams"]
    with serving(tmp_path / "public") as address:
        visitor.goto(address)
        expect(visitor.locator("h1")).to_contain_text("Data <b>at</b> scale")
        expect(visitor.locator(".md-header")).to_contain_text("Data <b>at</b> scale")
