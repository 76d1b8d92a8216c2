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
    """Take labels from ``source``. As soon as enough wells have pay, some of them are made blind."""

    def proposal(each: Setup) -> tuple[str, ...]:
        return suggest_blind([well.name for well in field.wells if (each.labels(well, field.tops) == 1).any()])

    chosen = replace(setup, target=replace(setup.target, source=source))
    proposed = proposal(chosen)
    with suppress(InputError):  # the source being replaced may no longer fit the wells
        if setup.blind or (setup.target.source and proposal(setup)):
            return chosen
    return replace(chosen, blind=proposed)


def with_pay_curve(setup: Setup, field: Field) -> Setup:
    """Where there is no target yet, a pay flag among the curves becomes it."""
    if setup.target != Target() or not any(well.has("PAY") for well in field.wells):
        return setup
    try:
        return with_source(setup, field, CurveLabels("PAY"))
    except InputError:  # it holds other codes than 0 and 1, so the user must say which is pay
        return setup


def sample_project() -> Project:
    """The synthetic field: three wells train, two are blind and one has no labels."""
    reading = read_files([*sorted(SAMPLE_WELLS.glob("*.las")), SAMPLE_WELLS / "tops.csv"])
    field = Field(tops=reading.tops, marks=read_ranges(SAMPLE_WELLS / "tables" / "marks.csv")).adding(reading.parts)
    return Project("Synthetic sample field", field, with_pay_curve(Setup(), field))
