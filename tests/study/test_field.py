"""What a user has said about a well stays with it as its files come, go and are renamed."""

from dataclasses import replace

import numpy as np

from pcu_core import Project
from pcu_core.study.field import Field
from pcu_core.study.review import Edit, Review
from pcu_core.study.target import IntervalLabels
from pcu_core.wells.tables import DepthRange, Top
from pcu_core.wells.well import Curve, Well
from tests.planted import planted_field, planted_well


def run(name, top, mnemonic, unit="m"):
    return Well(name, top + np.arange(10.0), unit, (Curve(mnemonic, "gAPI", np.linspace(20, 90, 10)),))


def test_a_renamed_well_keeps_its_labels_tops_and_mapping():
    labels = IntervalLabels(tuple(DepthRange(name, 1075, 1084.5, "m") for name in ("W-1", "w_3")))
    project = Project.from_wells(planted_field(), labels, blind=["W-3"])
    field = project.field.with_tables([Top("W-3", "Reservoir", 1070, "m")]).with_mapping("W-3", "GR", "DTC")
    renamed = project.change(field=field).change(field=field.matched(["W-1", "W-2", "Gamma"]))
    assert (renamed.role("Gamma"), np.nansum(renamed.labels["Gamma"])) == ("blind", 20)
    assert renamed.field.zone_names == ["Reservoir"]
    assert renamed.field.well("Gamma").mappings["GR"].curve == "DTC"


def test_a_blind_well_that_comes_back_respelt_is_blind():
    project = Project.from_wells(planted_field(), "PAY", blind=["W-3"])
    project = project.change(field=project.field.without(["W-3"]))
    project = project.change(field=project.field.matched(["A-1", "W-2"]))
    assert project.change(field=project.field.adding([planted_well("W_3", 3)])).role("W_3") == "blind"


def test_answering_the_unit_keeps_a_name_and_mapping_and_joins_the_well():
    unknown = replace(planted_well("X"), depth_unit=None)
    field = Field().adding([unknown]).matched(["Mine"]).with_mapping("Mine", "GR", "DTC")
    field = field.with_depth_unit(field.unknown_units["X"], "ft")
    assert (field.names, field.wells[0].depth_unit, field.wells[0].mappings["GR"].curve) == (["Mine"], "ft", "DTC")
    apart = Field().adding([run("A-1", 0, "GR"), run("A-1", 10, "GR", None)])
    assert len(apart.wells) == 2
    assert [len(well.depth) for well in apart.with_depth_unit(apart.unknown_units["A-1"], "m").wells] == [20]


def test_a_wrong_depth_unit_can_be_put_right():
    field = Field().adding([planted_well("W-1", unit="ft"), planted_well("W-2", 2, "ft")])
    corrected = field.with_depth_unit(field.parts[:1], "m")
    assert [well.depth_unit for well in corrected.wells] == ["m", "ft"]
    assert (corrected.wells[0].depth == field.wells[0].depth).all()


def test_names_drawn_labels_and_edits_outlive_a_corrected_unit():
    project = Project.from_wells([planted_well("W-1", unit="ft")], "PAY")
    target = replace(project.setup.target, drawn=(DepthRange("Pilot (2019)", 3300, 3310, "ft", "pay"),))
    project = project.change(field=project.field.matched(["Pilot (2019)"]))
    edits = (Edit("Pilot (2019)", "add", 3400, 3410, unit="ft"),)
    project = project.change(setup=replace(project.setup, target=target), review=Review(edits=edits))
    corrected = project.change(field=project.field.with_depth_unit(project.field.parts, "m"))
    assert corrected.labels["Pilot (2019)"].sum() == project.labels["Pilot (2019)"].sum() > 32
    assert corrected.review.edits == (replace(edits[0], unit="m"),)


def test_another_run_is_spliced_in_whenever_it_is_loaded():
    field = Field().adding([run("A-1", 0, "GRC"), run("A-1", 0, "GR")]).adding([run("A-1", 10, "ECGR")])
    assert not np.isnan(field.wells[0].values("GR")).any()


def test_a_new_well_is_not_merged_into_an_unrelated_one_renamed_to_its_name():
    stranger = planted_well("W-4", 5)
    stranger = replace(stranger, curves=tuple(replace(c, values=np.roll(c.values, 190)) for c in stranger.curves))
    assert len(Field().adding([planted_well("W-2")]).matched(["W-4"]).adding([stranger]).wells) == 2


def test_a_corrected_top_replaces_the_old_pick():
    field = Field().with_tables([Top("W-1", "Res", 1050, "m"), Top("W-1", "Seal", 1000, "m")])
    assert [top.depth for top in field.with_tables([Top("w_1", "RES", 1070, "m")]).tops] == [1000, 1070]


def test_an_edit_stays_on_its_rock_when_the_wells_unit_changes():
    project = Project.from_wells(planted_field(), "PAY").predict("paper")
    edit = Edit("W-3", "add", 1100.1 / 0.3048, 1105.1 / 0.3048, unit="ft")
    result = project.change(review=Review(edits=(edit,))).results["W-3"]
    assert result.well.depth[result.flags("reviewed") > result.flags("pred")][[0, -1]].tolist() == [1100.5, 1105]
