"""A stored project opens, whole, in every later release. The fixture is synthetic and must never be remade."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pcu_core import Project
from pcu_core.export.deliverables import Deliverables
from pcu_core.study.recipe import recipe

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=["format-1", "format-1-paper"])
def stored(request):
    return Project.open(FIXTURES / f"{request.param}.pcu"), (FIXTURES / f"{request.param}-intervals.csv").read_bytes()


def test_it_gives_the_intervals_that_it_gave_when_saved(stored):
    project, intervals = stored
    assert Deliverables.of(project).intervals().splitlines() == intervals.splitlines()


def test_its_model_predicts_what_it_predicted(stored):
    project, _ = stored
    for name, saved in project.predictions.items():
        again = project.model.predict(project.field.well(name), project.field.tops)
        assert again.probability == pytest.approx(saved.probability, abs=1e-4, nan_ok=True)


def test_its_picks_edits_and_companions_are_there_and_work_can_go_on(stored):
    project, _ = stored
    assert [len(picks) for picks in recipe(project)["paths"].values()] == [1, 2]
    assert project.review.edits[0].comment == "Tight on test"
    assert project.field.well("W-2").depth_unit == "ft"
    assert project.facies.names[0] == "Named"
    assert len(project.field.photos) == len(project.setup.target.drawn) == 1
    assert project.setup.left_out.flagged
    undone = project.undo().change(review=replace(project.review, edits=())).predict("paper")
    assert np.nansum(undone.predictions["W-3"].pred) > 20
