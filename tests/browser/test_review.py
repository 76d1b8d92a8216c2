"""Reviewing the prediction."""

import io

import pandas as pd
import pytest

from tests.planted import planted_field, write_wells


@pytest.fixture
def predicted(user, tmp_path):
    user.visit("wells").upload("well_files", write_wells(planted_field(), tmp_path / "wells"))
    return user.go("Prediction").predict("paper")


def beds(user, output):
    intervals = pd.read_csv(io.BytesIO(user.go("Export").download("Pay intervals")))
    return intervals[(intervals.WELL == "W-3") & (output == intervals.OUTPUT)]


def test_zoom_survives_a_rerun_and_a_change_of_page(predicted):
    user, whole = predicted, predicted.window("tracks")
    user.page.mouse.move(*user.at_depth("tracks", 1080))
    for _ in range(4):
        user.page.mouse.wheel(0, -300)
    zoomed = user.settle(800).window("tracks")
    assert zoomed[1] - zoomed[0] < 0.9 * (whole[1] - whole[0])
    assert user.press("Bridge").type("min_thickness", 8).window("tracks") == pytest.approx(zoomed)
    assert user.go("Target").go("Prediction").window("tracks") == pytest.approx(zoomed)
    assert beds(user, "pred").THICKNESS.tolist() == [10]


def test_the_threshold_moves_the_scores(predicted):
    precision = predicted.page.get_by_test_id("stMetricValue").first
    assert precision.text_content() == "1.00"
    predicted.widget("threshold").get_by_role("slider").press("Home")
    assert predicted.settle(700) and precision.text_content() == "0.05"
    assert predicted.press("Reset") and precision.text_content() == "1.00"
    assert "<b>ROCK</b> " in predicted.choose("added", "ROCK").visit(predicted.page.url).texts("tracks")


def test_edits_are_exported_apart_from_the_models_answer(predicted):
    user = predicted.tab("Intervals").click_cell("intervals", 1)
    top, base = user.window("tracks")
    assert 1200 < top < 1239.75 < 1245.75 < base < 1280
    user.sees("speaks for pay").page.get_by_placeholder("Comment").fill("Tight on test")
    user.press("Reject").click_cell("intervals", 0).page.get_by_label("Base", exact=True).fill("1080.25")
    user.press("Trim").drag("tracks", 1086, 1089).press("Add")
    reviewed = beds(user, "reviewed")
    assert reviewed[["TOP", "BASE"]].to_numpy().ravel() == pytest.approx([1074.75, 1080.25, 1086, 1089], abs=0.3)
    model = beds(user, "pred")
    assert model.THICKNESS.tolist() == [10, 6]
    assert model.COMMENT.tolist()[1] == "Tight on test"
