"""Sensible first choices for a new project."""

from contextlib import suppress
from dataclasses import replace

from pcu_core.errors import InputError
from pcu_core.site_folder import SITE
from pcu_core.study.field import Field
from pcu_core.study.project import Project
from pcu_core.study.setup import Setup, suggest_blind
from pcu_core.study.target import CurveLabels, LabelSource, Target
from pcu_core.wells.reading import read_files
from pcu_core.wells.tables import read_ranges

SAMPLE_WELLS = SITE / "sample_wells"


def with_source(setup: Setup, field: Field, source: LabelSource | None) -> Setup:
    """Take labels from ``source``."""
    return _with_blind_wells(replace(setup, target=replace(setup.target, source=source)), field, setup, field)


def with_wells(setup: Setup, field: Field, before: Field) -> Setup:
    """For a field that has gained wells. Where there is no target yet, a pay flag among the curves becomes it."""
    wished = setup
    if setup.target == Target() and any(well.has("PAY") for well in field.wells):
        wished = replace(setup, target=Target(CurveLabels("PAY")))
    try:
        return _with_blind_wells(wished, field, setup, before)
    except InputError:  # a flag holds other codes than 0 and 1, so the user must say which is pay
        return setup


def _with_blind_wells(setup: Setup, field: Field, earlier: Setup, earlier_field: Field) -> Setup:
    """As soon as enough wells have pay, some are made blind. A user who has put them back is not overruled."""
    proposed = _proposal(setup, field)
    with suppress(InputError):  # the source being replaced may no longer fit the wells
        if setup.blind or _proposal(earlier, earlier_field):
            return setup
    return replace(setup, blind=proposed)


def _proposal(setup: Setup, field: Field) -> tuple[str, ...]:
    return suggest_blind([well.name for well in field.wells if (setup.labels(well, field.tops) == 1).any()])


def sample_project() -> Project:
    """The synthetic field: three wells train, two are blind and one has no labels."""
    reading = read_files([*sorted(SAMPLE_WELLS.glob("*.las")), SAMPLE_WELLS / "tops.csv"])
    field = Field(tops=reading.tops, marks=read_ranges(SAMPLE_WELLS / "tables" / "marks.csv")).adding(reading.parts)
    return Project("Synthetic sample field", field, with_wells(Setup(), field, Field()))
