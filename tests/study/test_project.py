from dataclasses import replace

import numpy as np
import pytest

from pcu_core import InputError, Project
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import TrialPlan
from pcu_core.learn.stages import Criterion
from pcu_core.study.clusters import cluster_rows, path_rows
from pcu_core.study.model import METHODS, ModelSettings
from pcu_core.study.project import StagesAtRisk
from pcu_core.study.reasons import reasons
from pcu_core.study.scores import score_flags
from pcu_core.study.target import CurveLabels, IntervalLabels, Target
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.well import Curve
from tests.planted import planted_field, planted_well


@pytest.fixture(scope="module")
def fresh():
    return Project.from_wells(planted_field(), "PAY", blind=["W-3"])


def pick(project):
    project = project.propose()
    suggestion = project.suggestion()
    return project.keep(suggestion.trial, suggestion.kept)


@pytest.fixture(scope="module")
def predicted(fresh):
    return pick(fresh).predict("paper")


def blind_f1(project):
    result = project.results["W-3"]
    return score_flags(result.labels, result.flags("pred")).f1


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_the_planted_pay_in_a_blind_well(fresh, method):
    assert blind_f1(pick(fresh).predict(method)) > 0.9


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_classifier_serves_as_router_and_final_classifier(fresh, name):
    assert blind_f1(pick(fresh).change(settings=ModelSettings("paper", name, name)).predict()) > 0.9


def test_nothing_is_fitted_on_a_blind_well(predicted):
    wells = planted_field()
    wells[2] = replace(wells[2], curves=tuple(replace(c, values=c.values[::-1] * 1.0) for c in wells[2].curves[1:]))
    other = pick(Project.from_wells(wells, "PAY", blind=["W-3"])).predict("paper")
    assert np.array_equal(other.model.features.mean, predicted.model.features.mean)
    assert np.array_equal(other.predictions["W-1"].probability, predicted.predictions["W-1"].probability)


def test_resistivity_and_other_skewed_curves_are_logged():
    permeability = Curve("PERM", "mD", 10 ** np.random.default_rng(0).normal(1, 1, 600))
    wells = [replace(well, curves=(*well.curves, permeability)) for well in planted_field()]
    samples = Project.from_wells(wells, "PAY", curves=["GR", "LLD", "PERM"]).samples
    assert samples.features.logged.tolist() == [False, True, True]
    assert samples.X.std(axis=0) == pytest.approx(1)


def test_a_constant_curve_is_explained():
    wells = [replace(well, curves=(*well.curves, Curve("RW", "", np.full(600, 0.05)))) for well in planted_field()]
    with pytest.raises(InputError, match="RW is constant"):
        Project.from_wells(wells, "PAY", curves=["GR", "RW"]).predict("paper")


def test_guided_and_automatic_stages_are_one_mechanism(fresh):
    by_hand, automatic = pick(fresh).stages[0], fresh.finish().stages[0]
    assert np.array_equal(by_hand.inside, automatic.inside)
    assert (by_hand.by_hand, automatic.by_hand) == (True, False)


def test_the_cluster_table_is_in_physical_units(fresh):
    project = fresh.change(plans=(TrialPlan("KMeans", {"n_clusters": 4}),)).propose()
    best = cluster_rows(project, project.trials[0])[0]
    assert (best["Suggested"], best["Pay"], best["Of all pay"], best["Removed"]) == (True, 64, 1, 1200 - 64)
    assert best["LLD (ohm.m)"] == pytest.approx(10**1.6, rel=0.1)


def test_several_clusters_can_be_kept_but_not_none_with_pay(fresh):
    project = fresh.change(plans=(TrialPlan("KMeans", {"n_clusters": 4}),)).propose()
    pay, other, *_ = cluster_rows(project, project.trials[0])
    assert len(project.keep(project.trials[0], [pay["cluster"], other["cluster"]]).kept.y) == 64 + other["Samples"]
    with pytest.raises(InputError, match="keeps no pay"):
        project.keep(project.trials[0], [other["cluster"]])


UPSTREAM = {
    "remove a well": lambda p: {"field": p.field.without(["W-1"])},
    "remap a curve": lambda p: {"field": p.field.with_mapping("W-1", "GR", "DTC")},
    "change the target": lambda p: {"setup": replace(p.setup, target=Target(CurveLabels("ROCK", (2.0,))))},
    "change the curves": lambda p: {"setup": replace(p.setup, curves=("GR", "LLD"))},
    "change the blind wells": lambda p: {"setup": replace(p.setup, blind=("W-1",))},
    "normalise": lambda p: {"setup": replace(p.setup, normalised=("GR",), key_well="W-1")},
}


@pytest.mark.parametrize("change", UPSTREAM.values(), ids=UPSTREAM)
def test_an_upstream_change_asks_first_and_leaves_nothing_stale(predicted, change):
    with pytest.raises(StagesAtRisk):
        predicted.change(**change(predicted))
    changed = predicted.change(discard_stages=True, **change(predicted))
    assert (changed.stages, changed.trials, changed.model, changed.results) == ((), (), None, {})
    afresh = Project(field=changed.field, setup=changed.setup).predict("paper")
    again = changed.predict("paper")
    assert np.array_equal(again.predictions["W-3"].probability, afresh.predictions["W-3"].probability)


def test_a_change_to_other_wells_keeps_the_model_and_predicts_only_them(predicted):
    field = predicted.field.adding([planted_well("New", 9, labelled=False)]).with_mapping("W-3", "LLD", None)
    changed = predicted.change(field=field)
    assert changed.model is predicted.model
    assert set(changed.predictions) == {"W-1", "W-2"}
    results = changed.predict().results
    assert (results["New"].role, np.nansum(results["New"].flags("pred"))) == ("unlabelled", 32)
    assert np.isnan(results["W-3"].flags("pred")).all()


def test_a_drawn_label_keeps_the_stages_and_drops_the_model(predicted):
    target = replace(predicted.setup.target, drawn=(DepthRange("W-1", 1085, 1090, "m", "pay"),))
    changed = predicted.change(setup=replace(predicted.setup, target=target))
    assert (changed.stages, changed.model) == (predicted.stages, None)


def test_renamed_wells_keep_their_roles_and_the_stages(predicted):
    changed = predicted.change(field=predicted.field.matched(["Z-1", "W-2", "Other"]))
    assert (changed.setup.blind, changed.stages) == (("Other",), predicted.stages)


def test_automatic_stages_follow_the_labels_and_settings(fresh):
    automatic = fresh.predict("paper")
    drawn = replace(fresh.setup.target, drawn=(DepthRange("W-1", 1135, 1174, "m", "pay"),))
    for change in ({"setup": replace(fresh.setup, target=drawn)}, {"seed": 1}, {"criterion": Criterion(0.95)}):
        assert automatic.stages != automatic.change(**change).stages == ()


def test_with_partial_labels_a_threshold_of_one_half_is_the_models_own_answer(fresh):
    setup = replace(fresh.setup, target=Target(IntervalLabels((DepthRange("W-1", 1075, 1078, "m"),)), partial=True))
    prediction = fresh.change(setup=setup).predict("paper").predictions["W-3"]
    assert prediction.pred.sum() > prediction.full.sum()
    assert np.array_equal(prediction.probability >= 0.5, prediction.pred)


def with_curve(well, name, unit, scale):
    return replace(well, curves=(*well.curves, Curve(name, unit, scale * (0.9 - 0.7 * well.values("PAY")))))


def test_a_fraction_is_one_feature_in_percent_or_not():
    wells = [with_curve(w, "SW", "", scale) for w, scale in zip(planted_field(), (1, 100, 100), strict=True)]
    assert blind_f1(Project.from_wells(wells, "PAY", curves=["GR", "SW"], blind=["W-3"]).predict("paper")) == 1


def test_a_feature_in_another_unit_is_refused_in_training_and_not_judged_elsewhere():
    units = [("mD", 1000), ("md.", 1000), ("D", 1)]
    wells = [with_curve(well, "PERM", *unit) for well, unit in zip(planted_field(), units, strict=True)]
    with pytest.raises(InputError, match="PERM is in mD in W-1, but in D in W-3"):
        Project.from_wells(wells, "PAY", curves=["GR", "PERM"]).train("paper")
    project = Project.from_wells(wells, "PAY", curves=["GR", "PERM"], blind=["W-3"]).predict("paper")
    assert np.isnan(project.predictions["W-3"].pred).all()
    assert "another unit" in project.model.why_unjudged(wells[2])


def test_undo_drops_the_model_and_repeats_no_trial(fresh):
    start = fresh.propose()
    undone = pick(start).predict("paper").undo()
    assert (undone.stages, undone.model) == ((), None)
    assert undone.propose().trials == start.trials


def test_branches_share_their_first_stages_and_are_scored_side_by_side(predicted):
    branched = predicted.change(
        paths=predicted.paths.branched(0, "KMeans route"), plans=(TrialPlan("KMeans"),)
    ).finish()
    assert branched.paths.all[0].stages == predicted.stages
    rows = path_rows(branched)
    assert [row["Path"] for row in rows] == ["Path 1", "KMeans route"]
    assert rows[0]["Blind F1, Fully-Guided"] == pytest.approx(blind_f1(predicted))


def test_zones_limit_training_and_prediction(fresh):
    tops = [
        Top(name, top, depth, "m") for name in fresh.field.names for top, depth in (("Upper", 1000), ("Lower", 1200))
    ]
    zoned = fresh.change(field=fresh.field.with_tables(tops), setup=replace(fresh.setup, zones=("Upper",)))
    assert len(zoned.samples.complete.y) == 800
    flags = zoned.predict("paper").predictions["W-3"].pred
    assert np.isnan(flags[400:]).all()
    assert flags[:400].sum() == 20


@pytest.mark.parametrize("method", ["paper", "consensus"])
def test_feet_and_metres_give_the_same_answer(method):
    wells = [planted_well("W-1", 1), planted_well("W-2", 2, "ft"), planted_well("M", 3), planted_well("F", 3, "ft")]
    predictions = Project.from_wells(wells, "PAY", blind=["M", "F"]).predict(method).predictions
    assert predictions["F"].probability == pytest.approx(predictions["M"].probability, abs=1e-5)


def test_the_reason_for_pay_is_given_in_log_terms(predicted):
    assert any(
        line.startswith("LLD") and "ohm.m speaks for pay" in line for line in reasons(predicted, "W-3", 1075, 1084)
    )
    assert any(line.startswith("LLD") and "against" in line for line in reasons(predicted, "W-3", 1090, 1120))


def test_a_model_that_outlives_its_target_names_the_new_one():
    project = Project.from_wells(planted_field(), "PAY").predict("consensus")
    same_labels = project.change(setup=replace(project.setup, target=Target(CurveLabels("ROCK", (3.0,)))))
    assert same_labels.model.consensus is project.model.consensus
    assert same_labels.results["W-1"].model.about == "Consensus, for ROCK = 3"
