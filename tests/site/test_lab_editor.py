"""The editor on the real site. tests/editor/ has the rest of it."""

import pytest
from playwright.sync_api import expect


@pytest.mark.browser
def test_a_labs_page_runs_its_first_step(either_site, visitor):
    visitor.emulate_media(color_scheme="dark")
    visitor.set_viewport_size({"width": 360, "height": 700})
    visitor.goto(address := f"{either_site}labs/01-wordcount/")
    expect(visitor.locator(".pane.code")).to_have_css("background-color", "rgb(22, 26, 33)")
    area = visitor.get_by_label("mapper.py", exact=True)
    area.fill("")
    area.press_sequentially("print('sfnp/', 1, sep='\\t')")  # The theme has shortcuts on these.
    area.press("Control+Enter")
    expect(visitor.locator(".verdict")).to_contain_text("sfnp/⇥1", timeout=120_000)
    expect(visitor.locator("mrlab-trace .stages b")).to_have_count(5)
    assert visitor.url == address
    assert visitor.evaluate("document.documentElement.scrollWidth") <= 360
