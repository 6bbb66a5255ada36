"""The page of one table, in a browser."""

import io
import re

import pytest
from pypdf import PdfReader

import fsworkflow as fs
from fsworkflow.report.selection.page import render_selection
from tests.report.made_up import AWKWARD
from tests.surveys import OPTIONS, survey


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
    assert list(map(float, row[1:-1])) == pytest.approx(result.profiles["relevant_8"], abs=0.06)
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


@pytest.fixture(scope="module")
def solutions():
    frame = survey()
    frame = frame.join(
        frame.filter(like="Q").iloc[::-1].reset_index(drop=True).add_suffix(" again")
    )
    frame = frame.join(frame.filter(regex="Q.$").add_suffix(" copy"))
    return fs.select(frame, clusters=[2, 3, 12], **OPTIONS).solution(3).named({1: "Loyal"})


def test_the_page_switches_between_solutions_and_filters_rows(visit, solutions):
    page = visit(render_selection(solutions).encode())
    assert page.locator(".flow rect").count() == 2 + 3 + 12
    assert page.locator(".segment:visible h3").all_inner_texts()[::2] == [
        "Segment 1, Loyal",
        "Segment 3",
    ]
    page.get_by_role("button", name="2 segments", exact=True).click()
    assert page.locator(".segment:visible").count() == 2
    page.locator("#segments .filter:visible").fill("GENDER")
    assert page.locator(".profile tbody tr:visible").count() == 1
    assert "standard deviations" in page.locator("#segments .legend:visible").inner_text()


def test_a_phone_shows_each_reason_whole(visit, solutions):
    page = visit(render_selection(solutions).encode())
    page.set_viewport_size({"width": 390, "height": 700})
    ends = page.locator("#columns td.w:visible").evaluate_all(
        "cells => cells.map(c => c.getBoundingClientRect().left + c.scrollWidth)"
    )
    assert ends and max(ends) <= 390 == page.evaluate("document.documentElement.scrollWidth")


def test_the_roles_are_defined_and_no_score_has_an_exponent(page, result):
    assert set(result.columns["role"]) < set(page.locator("#columns dt").all_inner_texts())
    assert not re.search(r"\de[-−]\d", page.inner_text("#columns"))


def test_paper_has_every_heading_and_number(visit, solutions):
    page = visit(render_selection(solutions).encode())
    texts = page.locator("h2, h3, tbody tr, .segment li, .rule").all_text_contents()
    rows = page.locator("#columns tbody tr").count()
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    printed = (
        re.sub(r"\s", "", "".join(sheets)).replace("ﬁ", "fi").replace("ﬀ", "ff").replace("ﬂ", "fl")
    )
    assert len(texts) > 100 + rows
    assert [text for text in texts if re.sub(r"\s", "", text) not in printed] == []
    with_roles = [sheet for sheet in sheets if "categorical" in sheet or "numerical" in sheet]
    assert len(with_roles) > 1 and all("Rank" in sheet for sheet in with_roles)
    with_rows = [sheet for sheet in sheets if re.search(r"Q\d.* = .*\d%\s+\S*\d%\s+\S*\d%", sheet)]
    assert len(with_rows) > 3 and all("All" in sheet for sheet in with_rows)
