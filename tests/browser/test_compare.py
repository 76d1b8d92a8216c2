"""The Compare page."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.planted import planted_field, planted_well, write_wells


def finished(user):
    user.widget("verdict").wait_for()
    expect(user.page.get_by_test_id("stProgress")).to_have_count(0)
    return user.settle()


def scores(user):
    return pd.read_csv(io.BytesIO(finished(user).download("Scores")), index_col="METHOD")


def test_every_view_on_the_sample_field(on_sample_field):
    user = on_sample_field.keep_suggested_node().go("Compare")
    table = scores(user)
    assert table.F1["My stages: Fully-Guided"] > 0.6
    assert user.figure("compare_scores", "plot.data[0].y") == table.index.tolist()
    user.sees(table.index[0]).sees("Cut-offs fitted without SYNTH-4, SYNTH-5")
    assert "Consensus" in user.tab("Precision and recall").figure("compare_curves", "plot.data.map(t => t.name)")
    assert {"1 Consensus", "Target"} <= set(user.tab("Tracks").texts("compare_tracks"))
    found = user.tab("Beds and net pay").figure("compare_beds", "plot.data[0].x")
    assert found == table.BEDS_FOUND.tolist()
    assert any("SMOTE" in title for title in user.tab("Resampling").texts("compare_clouds"))
    user.tab("Segments").sees("PCA1")
    expect(user.main.locator("canvas td").filter(has_text="relative deviation").first).to_be_attached()
    user.tab("Significance").sees("A paired test needs")


def test_stopping_changing_and_never_going_stale(user, tmp_path):
    user.visit("wells").upload("well_files", write_wells(planted_field(), tmp_path / "wells"))
    blind = scores(user.go("Stages").keep_suggested_node().go("Compare"))
    assert set(blind.NET_LABELLED) == {16} and "My stages: Semi-Guided" in blind.index

    each = scores(user.segment("Each well in turn").sees("Your stages are left out"))
    assert set(each.NET_LABELLED) == {48} and "My stages: Semi-Guided" not in each.index
    user.tab("Significance").sees("paired over 3 wells").tab("Scores")

    user.page.get_by_role("button", name="Compare every method").click()
    user.page.get_by_role("button", name="Stop comparing").click()
    user.sees("Stopped, with").press("Main methods only").press("Methods").type("compare_KNN_n_neighbors", 7)
    user.page.keyboard.press("Escape")
    assert scores(user).NOTE["KNN"] == "KNN.n_neighbors=7"

    more = write_wells([*planted_field(), planted_well("W-4", 4)], tmp_path / "more")[-1:]
    user.go("Wells").upload("well_files", more).sees("New wells are blind")
    assert set(scores(user.go("Compare")).NET_LABELLED) == {64}
