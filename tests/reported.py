"""Predicted projects of planted wells, for tests of what is delivered."""

from dataclasses import replace
from functools import cache

from pcu_core import Project
from pcu_core.study.review import Edit, Review
from pcu_core.wells.tables import Top
from tests.planted import planted_well

AWKWARD = ("=1+1", "<b>x</b>", "</script>", "../x", "![x](pixel.png)")


@cache
def reviewed_project():
    """W-1 trains, W-2 is blind with its lower bed rejected, and W-3 is in feet, without labels."""
    wells = [planted_well("W-1", 1), planted_well("W-2", 2), planted_well("W-3", 3, "ft", labelled=False)]
    project = Project.from_wells(wells, "PAY", blind=["W-2"])
    tops = [Top(well.name, name, depth, "m") for well in wells for name, depth in (("Upper", 1000), ("Lower", 1200))]
    review = Review(edits=(Edit("W-2", "reject", 1239, 1247, "Tested water"),))
    return project.change(name="Planted", field=project.field.with_tables(tops), review=review).predict("paper")


@cache
def named_project(*names):
    """Each name is also a zone's and a comment's, and together they are the project's."""
    project = Project.from_wells([planted_well(name, seed) for seed, name in enumerate(names)], "PAY")
    field = replace(project.field, tops=tuple(Top(name, name, 1010, "m") for name in names))
    review = Review(edits=tuple(Edit(name, "accept", 1075, 1085, name) for name in names))
    return project.change(name=" ".join(names), field=field, review=review).predict("paper")
