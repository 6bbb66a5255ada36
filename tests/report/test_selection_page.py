"""The page of one table, in a browser."""

import pytest

import fsworkflow as fs
from fsworkflow.report.selection.page import render_selection
from tests.report.made_up import AWKWARD


@pytest.fixture(scope="module")
def result():
    frame = fs.make_mixed_clusters(200, relevant=8, noise=3, random_state=1)[0]
    names = {f"relevant_{j + 1}": name for j, name in enumerate([*AWKWARD, "long" * 20])}
    return fs.select(frame.rename(columns=names), include=list(names.values()))


@pytest.fixture
def page(visit, result):
    return visit(render_selection(result).encode())


def test_names_stay_text_and_nothing_sticks_out_of_a_phone(page, result):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.locator("#answer .chips li").all_text_contents() == result.kept
    assert page.locator("script").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_map_and_the_profiles_show_the_segments(page, result):
    paths = [path.get_attribute("d") for path in page.locator(".map path").all()]
    assert [path.count("M") for path in paths] == result.segments["size"].tolist()
    row = page.locator(".profile tr", has_text="relevant_8").locator("td").all_inner_texts()
    assert list(map(float, row[1:-1])) == pytest.approx(result.profiles["relevant_8"], rel=0.01)
    assert page.locator(".matrix i").count() == 11 * 11


def test_the_slider_shows_the_list_at_each_size(page, result):
    shown = page.locator("#list li:visible")
    assert shown.all_text_contents() == result.kept
    page.locator("#size").fill("2")
    assert shown.all_text_contents() == result.kept[:2]
    assert f"2 columns keep {result.curve['information'][1]:.0%}" in page.inner_text("#kept-share")


def test_a_notebook_shows_the_page(visit, result):
    frame = visit(b'<meta charset="utf-8">' + result._repr_html_().encode()).frame_locator("iframe")
    assert frame.locator(".segment").count() == result.n_clusters


def test_the_page_says_plainly_when_there_is_nothing(visit):
    noise = fs.select(fs.make_mixed_clusters(100, relevant=0, noise=4)[0])
    said = visit(render_selection(noise).encode()).inner_text("#answer")
    assert "Keep none of the 4 columns" in said and "no cluster structure" in said
