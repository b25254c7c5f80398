"""Maps, Learn and known writing, on a small laptop."""

import pytest
from playwright.sync_api import expect

from benchmarks.driver import ROOT, go_to, press, settle, switch, upload

SAMPLES = ROOT / "sample_texts"


def on_laptop(page, width=1366):
    page.set_viewport_size({"width": width, "height": 650})
    return page


def test_a_map_s_controls_agree_with_the_highlighted_text(visit, server):
    page = on_laptop(visit(server, path="maps"))
    press(page, "example-two_voices")
    name, cluster = (
        page.locator(".chosen .fact"),
        page.locator("[class*=st-key-cluster-] [aria-checked=true]"),
    )
    cells = page.locator("[class*=st-key-neurons] .mark-rect path")
    for _ in range(2):
        switch(page, "cluster", 2)
        expect(name).to_contain_text("Cluster 2")
        expect(page.locator(".body .selected", has_text="جدتي").first).to_be_attached()
        expect(page.locator(".body .selected").first).to_be_in_viewport()
        settle(page)
        cells.first.click(position={"x": 5, "y": 5})
        expect(name).to_contain_text("Neuron 1")
        expect(name).to_be_in_viewport()
        expect(cluster).to_have_text("No cluster")
        expect(page.locator("[class*=st-key-neurons] .mark-rect path[opacity='1']")).to_have_count(1)

    switch(page, "maps", 1)
    switch(page, "series", 1)
    expect(page.locator(".answer")).to_contain_text("upper limit")
    expect(page.locator("[class*=st-key-errors] .mark-rect path[opacity='0.16']").first).to_be_attached()
    switch(page, "cluster", 1)
    expect(page.locator(".chosen .counter")).to_contain_text("1 of")
    page.locator(".chosen .next").click()
    expect(page.locator(".chosen .counter")).to_contain_text("2 of")
    expect(page.locator("[data-piece='1']").first).to_be_in_viewport()


def test_a_chosen_point_keeps_its_words_when_the_step_changes(visit, server):
    page = on_laptop(visit(server, path="style"))
    press(page, "example-two_voices")
    switch(page, "style", 2)
    expect(page.locator(".answer")).to_contain_text("P_disc")
    settle(page)
    page.locator("[data-testid=stVegaLiteChart] svg").first.click()
    expect(page.locator(".body .selected").first).to_be_in_viewport()
    words, answer = page.locator(".chosen .fact").inner_text(), page.locator(".answer").inner_text()
    press(page, "parameters")
    page.locator(".st-key-ngram-step-en input").press("PageUp")
    expect(page.locator(".answer")).not_to_have_text(answer, use_inner_text=True)
    settle(page)
    expect(page.locator(".chosen .fact")).to_have_text(words)


@pytest.mark.parametrize("locale", ["ar", "en"])
def test_a_slider_runs_the_way_of_the_interface_and_the_formula_fits(visit, server, locale):
    page = on_laptop(visit(server, locale, "learn"), 1024)
    for place, language in enumerate(("ar", "en")):
        switch(page, "language", place)
        expect(page.locator("html")).to_have_attribute("lang", language)
        settle(page)
        # A reload must not hand the direction back to the browser.
        page.reload()
        slider = page.locator("[data-testid=stSlider]")
        expect(slider).to_be_visible()
        settle(page)
        slider.locator("input").press("End")
        settle(page)
        track, thumb = slider.bounding_box(), slider.get_by_test_id("stSliderThumbValue").bounding_box()
        assert (thumb["x"] < track["x"] + track["width"] / 2) == (language == "ar")
        fill = slider.locator("[role=group] > div > div").first
        expect(fill).to_have_css("scale", "-1 1" if language == "ar" else "none")
        assert page.locator(".katex-display").evaluate(
            "formula => formula.scrollWidth <= formula.clientWidth"
        )


def test_known_writing_from_the_drop_zone_to_the_summary(visit, server):
    page = on_laptop(visit(server, path="style"))
    upload(page, "texts", *(SAMPLES / "known/texts").iterdir())
    switch(page, "style", 1)
    expect(page.locator(".answer")).to_contain_text("No known writing was given")
    upload(page, "known", *(SAMPLES / "report/texts").iterdir(), *(SAMPLES / "known/known").iterdir())
    expect(page.locator(".answer .lead")).to_contain_text("differs in style from the known writing")
    expect(page.locator(".stretches li").first).to_be_in_viewport()
    expect(page.locator("[data-testid=stVegaLiteChart]")).to_contain_text("Other writers")
    expect(page.locator(".st-key-known-texts")).to_contain_text("تقرير_النقل")
    page.locator("[class*=st-key-anonymous] label").first.click()
    expect(page.locator(".st-key-known-texts")).to_contain_text("Known text 2")
    expect(page.locator("[data-testid=stMain]")).not_to_contain_text("تقرير_النقل", use_inner_text=True)
    go_to(page, "review")
    press(page, "see-known")
    expect(page.locator(".answer")).to_contain_text("not on students")
