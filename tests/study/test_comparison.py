"""What a comparison holds out, and what it scores."""

import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from pcu_core import Project
from pcu_core.errors import InputError
from pcu_core.learn import resamplers
from pcu_core.plots import comparison as plots
from pcu_core.study.comparison.contenders import ALL_RESAMPLERS, method_in_use, named_methods
from pcu_core.study.comparison.folds import MOST_FOLDS, plan_folds
from pcu_core.study.comparison.running import Comparison
from pcu_core.study.comparison.standings import Standings
from pcu_core.study.scores import score_rows
from tests.planted import planted_field, planted_well


def compared(project, *names, split="blind", seeds=1):
    folds = plan_folds(project, split)
    return Standings(folds, Comparison(folds, seeds).run(named_methods(project, names)).wait().outcomes)


def altered(well, curve, rows, value):
    values = well.curve(curve).values.copy()
    values[rows] = value
    return replace(well, curves=tuple(replace(c, values=values) if c.name == curve else c for c in well.curves))


@pytest.fixture(scope="module")
def project():
    return Project.from_wells(planted_field(), "PAY", blind=["W-3"])


def test_sidetracks_are_held_out_together_and_never_fitted_on():
    wells = [planted_well(name, seed) for seed, name in enumerate(["1/2-3", "1/2-3 A", "1/2-4", "1/2-5"])]
    wells[2] = altered(wells[2], "GR", slice(0, 100), 900)
    folds = plan_folds(Project.from_wells(wells, "PAY"), "each")
    assert folds.held_out == (("1/2-3", "1/2-3 A"), ("1/2-4",), ("1/2-5",))
    assert [well.name for well in folds.fold(0).samples.wells] == ["1/2-4", "1/2-5"]
    assert [folds.fold(number).samples.features.mean[0] < 100 for number in range(3)] == [False, True, False]


def test_many_wells_are_held_out_in_batches():
    project = Project.from_wells([planted_well(f"W-{number}") for number in range(13)], "PAY")
    folds = plan_folds(project, "each")
    assert len(folds.held_out) == MOST_FOLDS
    assert sorted(sum(folds.held_out, ())) == sorted(project.field.names)


def test_the_key_well_always_trains(project):
    folds = plan_folds(project.change(setup=replace(project.setup, normalised=("GR",), key_well="W-1")), "each")
    assert folds.held_out == (("W-2",), ("W-3",))
    assert "normalised to W-1" in folds.notes[0]


def test_one_well_with_pay_is_refused():
    wells = [planted_well("W-1"), altered(planted_well("W-2", 1), "PAY", slice(None), 0)]
    with pytest.raises(InputError, match="pay in two separate wells"):
        plan_folds(Project.from_wells(wells, "PAY"), "each")


def test_held_out_labels_change_no_flag(project):
    wells = [*planted_field()[:2], altered(planted_field()[2], "PAY", slice(170, 400), 1)]
    names = ("consensus", "full", "cutoffs", "SMOTE+KNN")
    honest, misled = compared(project, *names), compared(Project.from_wells(wells, "PAY", blind=["W-3"]), *names)
    for one, other in zip(honest.outcomes, misled.outcomes, strict=True):
        assert np.array_equal(one.shown.flags["W-3"], other.shown.flags["W-3"])
        assert one.mean("RECALL") > 0.8 > 0.3 > other.mean("RECALL")


@pytest.mark.parametrize(("method", "name"), [("consensus", "consensus"), ("paper", "full")])
def test_scores_are_those_of_the_prediction(project, method, name):
    predicted = project.predict(method)
    [expected] = score_rows([predicted.results["W-3"]], ["pred"])
    for start in (project, predicted):
        [outcome] = compared(start, name).outcomes
        assert (outcome.mean("F1"), outcome.mean("NET_ERROR")) == (expected["F1"], expected["NET_ERROR"])


def test_samples_that_lack_a_curve_count_for_no_method():
    wells = [*planted_field()[:2], altered(planted_well("W-3", 3), "DTC", slice(480, 492), np.nan)]
    wells.append(planted_well("W-4", 4, without=("DTC",)))
    standings = compared(Project.from_wells(wells, "PAY", blind=["W-3", "W-4"]), "consensus", "KNN")
    assert [row["NET_LABELLED"] for row in standings.rows()] == [10, 10]
    assert "W-4 is not scored, for lack of DTC." in standings.notes
    assert "(12)" in standings.notes[1]


def test_hand_picked_stages_are_scored_on_blind_wells_only(project):
    opened = project.propose()
    picked = opened.keep(opened.suggestion().trial, opened.suggestion().kept)
    assert compared(picked, "My stages: Fully-Guided").outcomes[0].mean("F1") > 0.9
    refused = compared(picked, "My stages: Fully-Guided", "My stages, refined", split="each")
    assert not refused.ranked
    assert all("picked on wells that this holds out" in row["NOTE"] for row in refused.rows())


def test_cutoffs_are_given_in_physical_units(project):
    standings = compared(project, "cutoffs")
    [rule] = standings.rules()
    assert 15 < float(re.search(r"LLD ≥ (\S+) ohm.m", rule)[1]) < 30  # pay is 40 ohm.m, give or take a quarter
    assert 2.22 < float(re.search(r"RHOB ≤ (\S+) g/cm3", rule)[1]) < 2.3
    assert standings.ranked[0].mean("F1") > 0.9


def test_a_missed_bed_is_listed_and_shortens_net_pay():
    wells = [*planted_field()[:2], altered(planted_well("W-3", 3), "PAY", slice(10, 26), 1)]  # shale called pay
    standings = compared(Project.from_wells(wells, "PAY", blind=["W-3"]), "KNN")
    [row], [bed] = standings.rows(), standings.missed_beds(standings.reference)
    assert (row["BEDS_FOUND"], row["BEDS_MISSED"], row["NET_ERROR"]) == (2, 1, pytest.approx(16 / 24 - 1, abs=1e-4))
    assert (bed["TOP"], bed["BASE"], bed["FOUND_BY"]) == (1004.75, 1012.75, 0)


def test_a_peer_that_wins_is_named(project):
    standings = compared(project, "semi", "KNN", split="each")
    ours, peer = standings.outcomes
    worse = replace(
        ours,
        pooled=[ours.pooled[0] | {"F1": 0.5}],
        groups=[{group: each | {"F1": 0.5} for group, each in ours.groups[0].items()}],
    )
    beaten = Standings(standings.folds, [worse, peer])
    assert beaten.lost
    assert beaten.verdict().startswith("The best on these wells is KNN: F1 1.000 against 0.500 for Automatic PCU")
    assert "Over 3 wells with pay, that gap is significant" in beaten.verdict()


def test_seeds_are_paired_where_wells_are_too_few(project):
    assert compared(project, "KNN", "cutoffs").verdict().count("Over") == 0
    standings = compared(project, "KNN", "Random undersampling+KNN", seeds=3)
    assert standings.pairing == "3 seeds"
    assert list(standings.tests(standings.reference)) == ["Random undersampling + KNN"]


def test_partial_labels_are_ranked_by_precision_times_recall():
    wells = [altered(well, "PAY", slice(0, None, 2), 0) for well in planted_field()]
    standings = compared(Project.from_wells(wells, "PAY", blind=["W-3"], partial_labels=True), "semi")
    [row] = standings.rows()
    assert row["G"] == pytest.approx((row["PRECISION"] * row["RECALL"]) ** 0.5, abs=1e-3)
    assert row["PRECISION"] < 0.6 < row["RECALL"]
    assert "Only some pay is marked" in standings.notes[0]


def test_every_resampler_runs_and_draws():
    wells = [altered(well, "PAY", slice(170, 176), 1) for well in planted_field()]  # so that the classes overlap
    standings = compared(
        Project.from_wells(wells, "PAY", blind=["W-3"]), *(f"{name}+KNN" for name in ALL_RESAMPLERS[1:])
    )
    assert [each.failure for each in standings.failed] == []
    glimpses = {each.contender.resampler: each.shown.glimpse for each in standings.outcomes}
    assert glimpses["Cluster centroids"].after.sizes == (76, 76)
    assert glimpses["SMOTE"].after.sizes == (1124, 1124)
    assert sum(segment.size for segment in glimpses["Variability sampling"].segments) == 1124
    clouds = plots.clouds_figure(glimpses["SMOTE"].before, {name: each.after for name, each in glimpses.items()})
    ranked = standings.ranked
    for figure in (clouds, plots.score_figure(standings), plots.curves_figure(ranked), plots.beds_figure(ranked)):
        assert go.Figure(figure.to_dict()).data


@pytest.mark.parametrize("pay", [5, 25, 100, 1000, 4000])
def test_a_resampler_that_weighs_every_pair_gets_fewer_rows(monkeypatch, pay):
    monkeypatch.setattr(resamplers, "MOST_PAIRS", 10_000)
    X, y = np.random.default_rng(0).normal(size=(5000, 2)), (np.arange(5000) < pay).astype(int)
    resampled = resamplers.resample("NearMiss-2", X, y, 0)
    rare = np.bincount(resampled.y).min()
    assert 9000 < rare * (resampled.given - rare) <= 10_000


def test_methods_are_named_loosely_and_the_grid_is_whole(project):
    [method] = named_methods(project, ["smote+random_forest", "SMOTE.k_neighbors=3"])
    assert (method.name, method.resampler_settings) == ("SMOTE + Random forest", {"k_neighbors": 3})
    assert len(named_methods(project, ["all"])) == 4 + 5 * (1 + 8 + 2 + 1)


def test_the_method_behind_the_predictions_is_placed_among_the_rest(project):
    opened = project.propose()
    picked = opened.keep(opened.suggestion().trial, opened.suggestion().kept).predict("paper")
    standings = compared(picked, "KNN", "My stages: Fully-Guided")
    place = [each.name for each in standings.ranked].index("My stages: Fully-Guided") + 1
    assert f"use My stages: Fully-Guided, which is number {place} of 2" in standings.place_of(method_in_use(picked))
    assert standings.place_of(method_in_use(project)) == ""
