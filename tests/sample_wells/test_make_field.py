from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.reading import read_wells
from pcu_core.wells.tables import ranges_in, read_ranges, read_tops, zones_in
from sample_wells.make_field import make_field

FIELD = Path(__file__).resolve().parents[2] / "sample_wells"


@pytest.fixture(scope="module")
def wells():
    return read_wells(sorted(FIELD.glob("*.las")))


def test_the_committed_files_are_what_the_script_makes():
    made = make_field()
    assert {path.relative_to(FIELD).as_posix() for path in (*FIELD.rglob("*.las"), *FIELD.rglob("*.csv"))} == set(made)
    assert [name for name in made if (FIELD / name).read_bytes().splitlines() != made[name].splitlines()] == []
    assert sum(map(len, made.values())) < 3_000_000


def test_differing_names_and_units_read_as_the_same_rock(wells):
    for family in LOG_FAMILIES:
        medians = [np.nanmedian(well.values(family)) for well in wells]
        assert max(medians) < 1.3 * min(medians)
    assert [notice.text for well in wells for notice in well.notices if notice.severity == "warning"] == []


def test_pay_is_rare_and_no_one_cut_off_finds_it(wells):
    assert [well.has("PAY") for well in wells] == [True] * 5 + [False]
    columns = np.array([np.concatenate([well.values(name) for well in wells]) for name in ("PAY", *LOG_FAMILIES)])
    pay, *logs = columns[:, ~np.isnan(columns).any(axis=0)]
    assert 0.03 < pay.mean() < 0.04
    for score in (*logs, *np.negative(logs)):
        precision, recall, _ = precision_recall_curve(pay, score)
        assert np.minimum(precision, recall).max() < 0.5


def test_the_tables_fit_the_wells(wells):
    tops, marks = read_tops(FIELD / "tops.csv"), read_ranges(FIELD / "tables" / "marks.csv")
    assert [len(zones_in(well, tops)) for well in wells] == [7] * 6
    for well in wells[:5]:
        shares = {
            (mark.kind, round(well.values("PAY")[(well.depth > mark.top) & (well.depth < mark.base)].mean()))
            for mark in ranges_in(well, marks)
        }
        assert shares == {("perforation", 1), ("test", 0)}
