from dataclasses import replace

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.study.label_plan import LabelPlan
from pcu_core.study.label_run import LabelRun
from pcu_core.study.project import Project
from pcu_core.study.storage import load_project, project_bytes
from tests.planted import planted_field

PLAN = LabelPlan(classifiers=("Logistic regression",), proportions=(0.5,), draws=2)


def test_a_well_is_held_out_where_none_is_blind():
    project = Project.from_wells(planted_field(), "PAY")
    run = LabelRun(project, PLAN)
    assert [well.name for well in run.held_out] == ["W-3"] and run.pool.available == 64
    assert run.answer() == "" and len(list(run.pending)) == run.total == 6
    assert run.answer().startswith("Yes") and not run.running
    assert run.holds_for(project.change(name="Other"), PLAN)
    assert not run.holds_for(project.change(field=project.field.with_mapping("W-1", "GR", None)), PLAN)


def test_a_finished_study_is_kept_with_the_project_while_its_rows_stand():
    project = Project.from_wells(planted_field(), "PAY")
    run = LabelRun(project, PLAN)
    assert run.finished is None and list(run.pending)
    opened = load_project(("a.pcu", project_bytes(project.change(label_study=run.finished))))
    assert LabelRun(opened, PLAN).rows() == run.rows()
    assert LabelRun(opened, replace(PLAN, draws=3)).outcomes == []
    assert LabelRun(opened.change(field=opened.field.with_mapping("W-3", "GR", "DTC")), PLAN).outcomes == []


def test_a_coded_curve_divides_the_other_rock():
    run = LabelRun(Project.from_wells(planted_field(), "PAY", blind=["W-1"]), replace(PLAN, classes="ROCK"))
    assert np.bincount(run.pool.draw(5).y).tolist() == [776, 5, 200, 160]


def test_one_well_is_too_few():
    with pytest.raises(InputError, match="two separate wells"):
        LabelRun(Project.from_wells(planted_field()[:1], "PAY"), PLAN)
