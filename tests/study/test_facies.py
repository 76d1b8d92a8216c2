from dataclasses import replace

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.study.facies.fitting import find_facies, key_wells
from pcu_core.study.facies.model import ALGORITHMS, DISCRIMINANTS, FaciesSettings
from pcu_core.study.facies.tables import Contingency, bed_rows
from pcu_core.study.project import Project, StagesAtRisk
from pcu_core.study.storage import load_project, project_bytes
from pcu_core.study.target import FaciesLabels, Target
from tests.planted import ROCKS, UNITS, planted_field, planted_well

SETTINGS = FaciesSettings(tuple(UNITS), ("W-1", "W-2"), "KMRIC", 4, discriminant="Fisher discriminant")


def with_facies(project, settings=SETTINGS):
    wells = key_wells(project.field, project.setup.blind, settings)
    return project.change(facies=find_facies(wells, settings, project.facies))


def names_by_depth(project, well="W-3"):
    return np.array(project.facies.classes)[project.facies.codes(project.field.well(well))]


TRUE_NAMES = np.array(list(ROCKS))[planted_well("W").values("ROCK").astype(int)]


@pytest.fixture(scope="module")
def named():
    project = with_facies(Project.from_wells(planted_field()))
    facies, clusters = project.facies, project.facies.model.clusters(project.field.wells[0])
    for cluster in range(4):
        facies = facies.named(cluster, str(TRUE_NAMES[clusters == cluster][0]))
    return project.change(facies=facies)


@pytest.fixture(scope="module")
def as_target(named):
    return named.change(setup=replace(named.setup, target=Target(FaciesLabels.of(named.facies, ["pay"]))))


@pytest.mark.parametrize(("algorithm", "discriminant"), list(zip(ALGORITHMS, DISCRIMINANTS, strict=True)))
def test_planted_rocks_are_carried_to_another_well(algorithm, discriminant):
    wells = planted_field()
    facies = find_facies(wells[:2], replace(SETTINGS, algorithm=algorithm, discriminant=discriminant, components=3))
    table = Contingency.of(facies, wells, wells[:2], "ROCK")
    assert (table.key.sum(), table.other.sum()) == (1200, 600)
    assert table.other.max(axis=1).sum() > 590
    assert "other wells" in table.verdict() and "right for 65%." in table.verdict()


def test_clusters_of_one_name_are_one_facies(named):
    merged = named.facies.named(named.facies.names.index("pay"), " WATER  sand")
    assert sorted(merged.classes) == ["limestone", "shale", "water sand"]
    sands = [row for row in bed_rows(merged, named.field.well("W-3")) if row["FACIES"] == "water sand"]
    assert [(row["TOP"], row["BASE"]) for row in sands] == [(1074.75, 1134.75), (1239.75, 1245.75)]
    with pytest.raises(InputError, match="needs a name"):
        merged.named(0, " ")


def test_a_well_made_blind_is_forgotten_but_the_names_are_not(as_target):
    blinded = as_target.change(setup=replace(as_target.setup, blind=("W-2",)))
    alone = find_facies([as_target.field.well("W-1")], SETTINGS)
    assert np.array_equal(blinded.facies.model.signatures, alone.model.signatures)
    assert blinded.setup.target.source.model is blinded.facies.model
    assert (names_by_depth(blinded) == TRUE_NAMES).all()
    assert np.array_equal(blinded.labels["W-2"], TRUE_NAMES == "pay")


def test_other_wells_and_renaming_a_key_well_leave_the_model_alone(named):
    assert named.change(field=named.field.without(["W-3"])).facies is named.facies
    renamed = named.change(field=named.field.matched(["W-0", "W-2", "W-3"])).facies
    assert renamed.model is named.facies.model and renamed.settings.key_wells == ("W-0", "W-2")


def test_names_outlast_a_spell_without_a_curve(as_target):
    field = as_target.field.with_mapping("W-1", "DTC", None).with_mapping("W-2", "DTC", None)
    broken = as_target.change(field=field)
    assert "No key well has" in broken.facies.problem and np.isnan(broken.labels["W-3"]).all()
    mended = broken.change(field=field.with_mapping("W-2", "DTC", "DTC"))
    assert not mended.facies.problem and (names_by_depth(mended) == TRUE_NAMES).all()
    assert np.array_equal(mended.labels["W-3"], TRUE_NAMES == "pay")


def test_a_name_that_no_cluster_inherits_is_reported_until_it_is_used(named):
    fewer = with_facies(named, replace(SETTINGS, count=3)).facies
    [lost] = fewer.unplaced
    assert {*fewer.names, lost} == set(ROCKS)
    assert fewer.named(0, lost).unplaced == ()


def test_the_target_follows_a_new_name_and_keeps_its_model(as_target):
    project = as_target.predict("paper")
    renamed = project.change(facies=project.facies.named(project.facies.names.index("pay"), "Oil sand"))
    assert renamed.setup.target.describe() == "FACIES = Oil sand"
    assert renamed.model.path is project.model.path and renamed.stages == project.stages


def test_hand_picked_stages_are_not_dropped_with_the_facies_unasked(as_target):
    project = as_target.propose()
    project = project.keep(project.suggestion().trial, project.suggestion().kept)
    with pytest.raises(StagesAtRisk):
        project.change(facies=None)
    assert project.change(facies=None, discard_stages=True).setup.target.source is None


def test_facies_and_their_target_are_saved(as_target):
    opened = load_project(("saved.pcu", project_bytes(as_target.predict("paper"))))
    assert (names_by_depth(opened) == TRUE_NAMES).all()
    assert opened.change(name="Other").model is opened.model
    assert np.array_equal(opened.labels["W-3"], TRUE_NAMES == "pay")
    damaged = opened.replaced(facies=replace(opened.facies, names=("one",)))
    with pytest.raises(InputError, match="damaged"):
        load_project(("damaged.pcu", project_bytes(damaged)))
