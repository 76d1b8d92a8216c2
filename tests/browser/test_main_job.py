"""From LAS files, through hand-picked stages, to exported intervals."""

import io
import zipfile

import lasio
import numpy as np
import pandas as pd
import pytest

from pcu_core import read_wells
from pcu_core.site_folder import SITE
from tests.browser.driver import Server
from tests.planted import planted_field, write_wells


def pick_two_stages_undo_one_and_predict(user, files):
    user.visit("wells").upload("well_files", files).go("Stages")
    assert user.keep_suggested_node().stages_drawn() == 1
    assert user.click_node(user.figure("sankey", "plot.layout.meta.clusters.find(c => c != null)"))
    assert user.press("Keep Cluster").stages_drawn() == 2
    assert user.press("Undo").stages_drawn() == 1
    user.go("Prediction").predict("paper")
    headers = " ".join(user.texts("tracks"))
    assert all(name in headers for name in ("GR", "RHOB", "Stage 1", "Semi-Guided", "Fully-Guided", "Target"))
    assert "Stage 2" not in headers
    return pd.read_csv(io.BytesIO(user.go("Export").download("Pay intervals")))


def test_the_whole_job_recovers_planted_pay(user, tmp_path):
    intervals = pick_two_stages_undo_one_and_predict(user, write_wells(planted_field(), tmp_path / "wells"))
    blind = intervals.query("WELL == 'W-3' and OUTPUT == 'full'")
    assert blind[["TOP", "BASE"]].to_numpy().tolist() == [[1074.75, 1084.75], [1239.75, 1245.75]]
    assert set(intervals.OUTPUT) == {"pred", "semi", "full"}
    flags = lasio.read(io.StringIO(zipfile.ZipFile(io.BytesIO(user.download("Flags"))).read("W-3.las").decode()))
    assert flags.index[flags["PAY_FULL"] == 1][[0, -1]].tolist() == [1075, 1245.5]


def test_the_whole_job_on_volve(user, shared):
    files = sorted((shared / "data" / "volve" / "merged").glob("*.las"))
    intervals = pick_two_stages_undo_one_and_predict(user, files)
    [well] = read_wells(next(file for file in files if file.stem == "15_9-F-4"))
    beds = intervals.query("WELL == @well.name and OUTPUT == 'pred'")
    flagged = ((well.depth > beds.TOP.to_numpy()[:, None]) & (well.depth < beds.BASE.to_numpy()[:, None])).any(axis=0)
    pay = well.values("PAY")
    assert flagged[pay == 1].mean() > 0.7
    assert np.nanmean(pay[flagged]) > 0.8


def test_volve_as_delivered_merges_and_trains(user, shared):
    user.visit("wells").upload("well_folder", shared / "data" / "volve" / "as-delivered").press("Metres")
    user.go("Target").segment("Cut-offs").type("cutoffs", "SAND_FLAG>=1, SW<=0.5")
    cells = user.cells()
    for name, file in (("15/9-F-12", "15_9-F-12.las"), ("15/9-F-4", "15_9-F-4.las")):
        [merged] = read_wells(shared / "data" / "volve" / "merged" / file)
        assert int(cells[cells.index(name) + 3].replace(",", "")) == pytest.approx(
            np.nansum(merged.values("PAY")), rel=0.01
        )
    user.go("Prediction").predict("paper").choose("well", "15/9-F-12")
    assert any("Hugin" in text for text in user.texts("tracks"))


def test_three_clicks_lead_to_predicted_pay(user):
    user.visit().press("Try the sample field").go("Prediction").press("Predict pay").sees("Blind F1")
    assert user.figure("tracks", "plot._fullData.find(trace => trace.name == 'Predicted').y.length") > 0


def test_stages_can_be_picked_from_the_table_tried_and_finished(on_sample_field):
    user = on_sample_field
    user.widget("clusters").get_by_role("button", name="Fullscreen").focus()
    for key in ("Tab", "ArrowDown", "Shift+Space"):
        user.page.keyboard.press(key)
        user.settle()
    assert sum("✓" in text for text in user.texts("sankey")) == 1
    user.click_node(user.figure("sankey", "plot.layout.meta.clusters[1]")).sees("+ Cluster").press("Keep Cluster")
    for algorithm in ("KMeans", "Agglomerative", "DBSCAN"):
        user.press("Add or remove trials").choose("algorithm", algorithm).press("Run this trial")
        assert any(algorithm in text for text in user.texts("sankey"))
    for view, key in (("PCA", "pca"), ("3-D", "crossplot_3"), ("By depth", "cluster_tracks")):
        assert user.tab(view).figure(key, "plot.data.some(trace => trace.name?.startsWith('Cluster'))")
    user.press("KMeans")
    user.press("Suggest next").sees("Your pick holds").press("Finish automatically").sees("Rupture")
    assert user.stages_drawn() >= 2
    assert user.press("Path 1").press("Undo to here").stages_drawn() == 0


def test_a_page_opened_first_on_a_fresh_server_says_what_is_needed(new_user, tmp_path):
    with Server(tmp_path) as server:
        user = new_user(server).visit("compare").sees("There are no wells")
        for page in sorted(path.stem for path in (SITE / "pages").glob("*.py")):
            user.go(page.replace("_", " ").capitalize())
            user.sees("Load the synthetic sample field" if page == "wells" else "There are no wells")
