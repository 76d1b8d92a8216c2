import io

import lasio
import numpy as np
import pandas as pd
import pytest

from pcu_core.errors import InputError
from pcu_core.wells.normalising import curve_range, normalised
from pcu_core.wells.quality import bad_hole, coverage, faults
from pcu_core.wells.reading import read_wells
from pcu_core.wells.well import Curve, Well


def well_of(*curves, unit="m"):
    curves = tuple(Curve(name, unit, np.array(values, float)) for name, unit, values in curves)
    return Well("A-1", 100 + 0.5 * np.arange(len(curves[0].values)), unit, curves)


@pytest.mark.parametrize(
    ("name", "unit", "value", "family", "expected"),
    [
        ("TNPH", "PU", 25, "NPHI", 0.25),
        ("NPHI", "V/V", 25, "NPHI", 0.25),
        ("NPHI", "%", 0.25, "NPHI", 0.25),
        ("DEN", "", 2400, "RHOB", 2.4),
        ("AC", "UNKNOWN", 300, "DTC", 91.44),
        ("HCAL", "mm", 215.9, "CALI", 8.5),
        ("TVD", "FT", 1000, "TVD", 304.8),
        ("GR", "CPS", 80, "GR", np.nan),
        ("DTS", "us/ft", 150, "DTC", np.nan),
        ("RT", "ohm.m", 0, "LLD", np.nan),
    ],
)
def test_name_unit_and_values_decide_the_mapping(name, unit, value, family, expected):
    np.testing.assert_allclose(well_of((name, unit, [value])).values(family), [expected])


def test_an_offered_curve_is_used_only_when_chosen():
    well = well_of(("SP", "mV", [1]), ("CILD", "", [50]))
    assert not well.has("LLD")
    assert well.candidates("LLD") == ["CILD", "SP"]
    chosen = well.with_mapping("LLD", "cild")
    assert chosen.values("LLD")[0] == 20
    assert chosen.curve_names == ["LLD", "SP"]
    assert not chosen.with_mapping("LLD", None).has("LLD")


def test_values_cannot_be_changed_by_accident():
    with pytest.raises(ValueError, match="read-only"):
        well_of(("GR", "API", [50])).values("GR")[0] = 0


def test_only_an_unknown_depth_unit_can_be_answered():
    unknown = well_of(("GR", "API", [50]), unit=None)
    with pytest.raises(InputError, match="metres or feet"):
        unknown.depth_in("m")
    assert unknown.with_depth_unit("ft").with_depth_unit("m").depth_in("m") == pytest.approx([30.48])


@pytest.mark.parametrize("way", ["frame", "welly"])
def test_a_well_survives_a_round_trip(way):
    well = well_of(("NEU", "%", [20, np.nan, 30]), ("PEF", "b/e", [2, 3, 4]), unit="ft")
    back = getattr(Well, f"from_{way}")(getattr(well, f"to_{way}")())
    pd.testing.assert_frame_equal(back.to_frame(), well.to_frame())
    assert (back.name, back.depth_unit, back.unit("PEF")) == ("A-1", "ft", "b/e")


@pytest.mark.parametrize(("unit", "expected"), [("FT", "ft"), ("", None)])
def test_lasio_does_not_get_to_assume_metres(unit, expected):
    well = Well.from_lasio(lasio.read(io.StringIO(f"~C\nDEPT.{unit} :\nGR.API :\n~A\n11 -999\n10 50\n")))
    assert well.depth_unit == expected
    np.testing.assert_array_equal(well.values("GR"), [50, np.nan])


def test_each_planted_defect_fails_its_own_test():
    wave = np.sin(np.arange(1000) / 40)
    gappy, flat, spiky, wild = 80 + 9 * wave, 2.4 + 0.1 * wave, 0.2 + 0.02 * wave, 90 + 9 * wave
    gappy[400:450], flat[100:130], spiky[::40], wild[0] = np.nan, 2.4, 0.6 + wave[::40] / 50, 900
    logs = [("GR", gappy), ("RHOB", flat), ("NPHI", spiky), ("DTC", wild), ("LLD", 10 + wave)]
    logs[4][1][[*range(500, 507), *range(660, 667)]] = 11.01
    well = well_of(*((name, "", values) for name, values in logs))
    found = faults(well)
    tests = ["Gaps", "Flat lines", "Spikes", "Out of range", "Tool limit"]
    assert [(each.curve, each.test) for each in found] == [
        (name, test) for (name, _), test in zip(logs, tests, strict=True)
    ]
    rows = [np.searchsorted(well.depth, [each.tops[0], each.bases[0]]).tolist() for each in found]
    assert rows == [[400, 450], [100, 129], [40, 41], [0, 1], [500, 507]]
    assert coverage([well], ["GR", "PEF"]).loc["A-1"].tolist() == [0.95, 0]


def test_bad_hole_comes_from_washouts_and_density_corrections():
    well = well_of(("CALI", "in", [8.6, 11, 8.6]), ("BS", "in", [8.5] * 3), ("DRHO", "g/cc", [0, np.nan, -0.2]))
    assert bad_hole(well).tolist() == [False, True, True]
    assert bad_hole(well_of(("CALI", "in", [8.6]))) is None


def test_normalising_undoes_a_gain_and_an_offset():
    truth = np.random.default_rng(0).uniform(20, 140, 200)
    np.testing.assert_allclose(normalised(1.3 * truth + 15, curve_range(well_of(("GR", "API", truth)), "GR")), truth)


def test_a_null_blurred_by_single_precision_is_null():
    [well] = read_wells(("a.csv", b"DEPTH (m),PEF\n1,3.1\n2,-999.250061\n3,3.3\n"))
    assert np.isnan(well.values("PEF")).tolist() == [False, True, False]
