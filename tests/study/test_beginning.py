from dataclasses import replace

from pcu_core import Project
from pcu_core.study.beginning import with_source, with_wells
from pcu_core.study.curve_lists import coded_curves
from pcu_core.study.field import Field
from pcu_core.study.setup import Setup
from pcu_core.study.target import CurveLabels, CutoffLabels
from pcu_core.wells.tables import Top
from pcu_core.wells.well import Curve
from tests.planted import planted_field


def test_wells_are_made_blind_once_enough_have_pay_but_not_against_the_users_wish():
    field = Field().adding(planted_field())
    mistaken = with_source(Setup(), field, CutoffLabels.parse("GR>1000"))
    corrected = with_source(mistaken, field, CurveLabels("PAY"))
    assert (mistaken.blind, corrected.blind) == ((), ("W-3",))
    assert with_source(replace(corrected, blind=()), field, CurveLabels("ROCK", (3.0,))).blind == ()


def test_wells_loaded_one_at_a_time_get_a_blind_well_too():
    first = Field().adding(planted_field()[:1])
    alone = with_wells(Setup(), first, Field())
    assert (alone.target.source, alone.blind) == (CurveLabels("PAY"), ())
    assert with_wells(alone, first.adding(planted_field()[1:]), first).blind == ("W-3",)


def test_flags_are_offered_first_and_parameters_not_at_all():
    [well, *_] = planted_field()
    water = Curve("RW", "ohm.m", 0.02 + 0.01 * (well.depth > 1100))
    project = Project.from_wells([replace(well, curves=(water, *well.curves))])
    assert list(coded_curves(project)) == ["PAY", "ROCK"]


def test_pay_that_the_zones_leave_out_is_told():
    project = Project.from_wells(planted_field()[:1], "PAY")
    tops = (Top("W-1", "Upper", 1000), Top("W-1", "Lower", 1200))
    told = replace(project.setup, zones=("Upper",)).pay_outside_zones(project.field.wells, tops)
    assert "leave out 12 of the 32 samples" in told
    assert replace(project.setup, zones=("Upper", "Lower")).pay_outside_zones(project.field.wells, tops) == ""
