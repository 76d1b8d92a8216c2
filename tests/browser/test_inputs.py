"""Wells, labels and upstream changes."""

from dataclasses import replace

import pytest

from tests.planted import planted_field, planted_well, write_wells


@pytest.fixture
def loaded(user, tmp_path):
    return user.visit("wells").upload("well_files", write_wells(planted_field(), tmp_path / "wells"))


def test_a_refused_file_gets_its_reason_and_the_others_load(user, tmp_path):
    files = write_wells(planted_field(), tmp_path / "wells")
    (tmp_path / "broken.las").write_bytes(files[0].read_bytes()[:-25])
    user.visit("wells").upload("well_files", [*files, tmp_path / "broken.las"]).sees("broken.las was not loaded")
    assert {"W-1", "W-2", "W-3"} <= set(user.cells())
    for view, key in (("Coverage", "coverage"), ("Histograms", "histograms")):
        assert user.tab("Quality").segment(view).figure(key, "plot.data.length") > 0
    assert "W-1" in user.segment("Tests").cells()
    assert "Logs of W-1 at" in user.figure("fault_tracks", "plot.ariaLabel")


def test_an_unknown_depth_unit_is_asked_for(user, tmp_path):
    planted_well("W-1").to_frame().to_csv(tmp_path / "logs.csv", index=False)
    user.visit("wells").upload("well_files", tmp_path / "logs.csv").sees("What unit are the depths")
    assert "1,000.0 – 1,299.5 ft" in user.press("Feet").cells()


def test_pay_can_be_labelled_by_dragging_or_from_a_table(user, tmp_path):
    wells = [planted_well(f"W-{number}", number, labelled=False) for number in (1, 2)]
    user.visit("wells").upload("well_files", write_wells(wells, tmp_path / "wells")).go("Target")
    user.tab("Labels on the logs").segment("Mark pay").drag("target_tracks", 1075, 1125)
    cells = user.tab("Pay in each well").cells()
    assert (cells[1], int(cells[3])) == ("training", pytest.approx(100, abs=4))
    (tmp_path / "pay.csv").write_text("well,top,base\nW-2,1075,1084.5\n")
    cells = user.segment("Intervals").upload("interval_file", tmp_path / "pay.csv").cells()
    assert cells[cells.index("W-2") + 3] == "20"


def remove_a_well(user):
    user.go("Wells").tab("Logs and curves").choose("well", "W-1").press("Remove this well").press("Yes, for good")


def remap_a_curve(user):
    user.go("Wells").tab("Logs and curves").choose("well", "W-1").choose("map_GR", "DTC")


def change_the_target(user):
    user.go("Target").choose("target_curve", "ROCK")


def test_each_upstream_change_asks_and_leaves_no_stale_result(loaded):
    user = loaded.go("Stages").keep_suggested_node().go("Prediction").predict("paper")
    remove_a_well(user)
    user.sees("Discard your stages?").press("Cancel").go("Prediction").sees("Blind F1")
    for change in (remap_a_curve, change_the_target, remove_a_well):
        change(user)
        user.press("Discard stages").go("Export").sees("Nothing is predicted yet")
        assert user.go("Stages").stages_drawn() == 0
        user.keep_suggested_node().go("Prediction").predict("paper").sees("Blind F1")


def test_names_stay_text_on_every_page(user, tmp_path):
    names = ["![x](/leak.png)", "<b>x</b><img src=/leak.png>", "=1+1"]
    wells = [replace(well, name=name) for well, name in zip(planted_field(), names, strict=True)]
    user.visit("wells").upload("well_files", write_wells(wells, tmp_path / "wells"))
    assert set(names) <= set(user.cells())
    user.tab("Quality").go("Target").go("Stages").go("Prediction").predict("paper").segment("Several wells")
    assert set(names) <= set(user.widget("panel_tracks").locator(".annotation-text").all_text_contents())
    user.go("Export").type("project_name", names[0]).go("Start").sees(names[0])
    assert not any("leak" in url for url in user.requests)
