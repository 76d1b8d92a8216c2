from dataclasses import replace

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.study.anomalies.scoring import AnomalySettings
from pcu_core.study.anomalies.search import Search, cluster_rows, rock_of
from pcu_core.study.project import Project, StagesAtRisk
from pcu_core.study.samples import UNLABELLED
from pcu_core.study.storage import load_project, project_bytes
from tests.planted import planted_field

SETTINGS = AnomalySettings(("GR", "RHOB", "LLD"))
SPIKE = 400


def spiked(size=1.6, blind=("W-3",)):
    wells = planted_field()
    wells[0].curve("RHOB").values[SPIKE], wells[2].curve("RHOB").values[SPIKE] = 1.6, size
    return Project.from_wells(wells, "PAY", blind=blind)


def masked(project, settings=SETTINGS):
    return project.change(setup=replace(project.setup, left_out=Search.of(project, settings).mask))


def test_a_spike_is_found_in_a_blind_well_that_moves_no_threshold():
    project = spiked()
    search = Search.of(project, SETTINGS)
    assert search.flags(project.field.well("W-3"))[SPIKE] == 1
    assert search.flagged.sum() == 12
    assert Search.of(spiked(size=3.1), SETTINGS).threshold == search.threshold


def test_the_cost_in_pay_is_what_training_then_loses():
    project, settings = spiked(), replace(SETTINGS, share=0.1)
    after = masked(project, settings)
    lost = int((project.samples.y == 1).sum() - (after.samples.y == 1).sum())
    assert lost > 0 and f"120 of 1,200 scored training samples are flagged, with {lost} of their 64" in (
        Search.of(project, settings).cost()
    )
    assert (after.samples.y == UNLABELLED).sum() == 120 and after.samples.y[SPIKE] == UNLABELLED
    assert np.array_equal(after.labels["W-3"], project.labels["W-3"])


def test_the_cluster_filter_spares_pay_also_after_the_wells_change():
    project = spiked()
    rock = rock_of(project, SETTINGS)
    barren = [row["CLUSTER"] - 1 for row in cluster_rows(project, rock) if not row["PAY"]]
    after = masked(project, replace(SETTINGS, share=0.2, clusters=rock.filter(barren)))
    assert (after.samples.y == 1).sum() == 64 and (after.samples.y == UNLABELLED).sum() > 150
    fewer = after.change(field=after.field.without(["W-1"]))
    assert list(fewer.setup.left_out.flagged) == ["W-2"] and (fewer.samples.y == 1).sum() == 32


def test_the_mask_is_refitted_for_other_training_wells():
    project, fresh = masked(spiked()), masked(spiked(blind=("W-1",)))
    setup = replace(project.setup, blind=("W-1",))
    assert list(project.change(setup=setup).setup.left_out.flagged) == ["W-2", "W-3"]
    assert np.array_equal(project.change(setup=setup).samples.y, fresh.samples.y)
    assert np.array_equal(Project(field=project.field, setup=setup).samples.y, fresh.samples.y)  # as a fold is made
    assert project.change(field=project.field.without(["W-3"])).setup.left_out is project.setup.left_out


def test_a_mask_that_cannot_be_refitted_stops_training_and_says_so():
    project = masked(spiked())
    field = project.field.with_mapping("W-1", "LLD", None).with_mapping("W-2", "LLD", None)
    with pytest.raises(InputError, match=r"anomaly mask cannot be refitted.*LLD"):
        project.change(field=field).train()


def test_masking_asks_before_it_drops_stages_and_is_saved():
    project = spiked().propose()
    with pytest.raises(StagesAtRisk):
        masked(project.keep(project.suggestion().trial, project.suggestion().kept))
    project = masked(project).finish()
    opened = load_project(("saved.pcu", project_bytes(project)))
    assert np.array_equal(opened.samples.y, project.samples.y)
    assert opened.change(name="Other").setup.left_out is opened.setup.left_out
