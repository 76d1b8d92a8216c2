"""Net pay sums by well and zone."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.study.beds import find_runs
from pcu_core.study.fractions import comparable_values
from pcu_core.study.intervals import DEPTH_DECIMALS, VALUE_DECIMALS
from pcu_core.study.result import Output, Row, WellResult
from pcu_core.wells.tables import Zone
from pcu_core.wells.well import Well

WHOLE_WELL = "Whole well"
CASES: dict[str, Output] = {"low": "full", "best": "pred", "high": "semi"}
POROSITY = ("PHIE", "PHIF", "PHIT", "PHI", "POR", "PORO")
SHALE = ("VSH", "VSHALE", "VCL", "VCLAY")
SATURATION = ("SW", "SWE", "SWT")
INTERPRETED = (*POROSITY, *SHALE, *SATURATION)
SUMMARY_COLUMNS = (
    *("WELL", "NET", "NET_LOW", "NET_HIGH", "JUDGED", "UNIT"),
    *("INTERVALS", "THICKEST", "THICKEST_TOP", "PROBABILITY", "UNFAMILIAR", "FEWER_CURVES"),
)


@dataclass(frozen=True, eq=False)
class _Rock:
    """A well's interpreted curves, as fractions, and their names."""

    porosity: Floats
    shale: Floats
    saturation: Floats
    names: str


def sum_columns(curves: Iterable[str]) -> list[str]:
    """The keys of a row of sums."""
    return [
        *("WELL", "ZONE", "CASE", "TOP", "BASE", "GROSS", "NET", "NON_NET", "UNKNOWN", "UNIT", "NET_TO_GROSS"),
        *("VERTICAL_GROSS", "VERTICAL_NET"),
        *(f"{name}_MEAN" for name in curves),
        *("POROSITY", "SHALE", "SATURATION", "HYDROCARBON_COLUMN", "INTERPRETED_SHARE", "INTERPRETED_CURVES"),
    ]


def sum_rows(result: WellResult) -> list[Row]:
    """A row for each case in the whole well, then in each zone. GROSS = NET + NON_NET + UNKNOWN.

    The cases are low (Fully-Guided), best, high (Semi-Guided), reviewed once any well has edits, and labelled where
    it has labels. Rock that is unjudged, unlabelled or not logged is unknown. Over the net pay, with h a sample's
    thickness inside the zone::

        POROSITY = Σ φ h / Σ h      SATURATION = Σ Sw φ h / Σ φ h      HYDROCARBON_COLUMN = Σ (1 − Sw) φ h

    INTERPRETED_SHARE is the share of the net pay that has both φ and Sw.
    """
    tops, bases = result.edges
    zones = (Zone(WHOLE_WELL, float(tops[0]), float(bases[-1])), *result.layers)
    rock, cases = _rock(result.well), _cases(result)
    return [row for zone in zones for row in _zone_rows(result, zone, cases, rock)]


def summary_row(result: WellResult) -> Row:
    """A well in one line. PROBABILITY, UNFAMILIAR and FEWER_CURVES are means over its best-case pay."""
    prediction, thickness, pay = result.prediction, result.thickness, result.flags("pred") == 1
    judged = thickness[~np.isnan(prediction.pred)]
    nets = [
        thickness[result.flags(CASES[case]) == 1].sum() if judged.size else np.nan for case in ("best", "low", "high")
    ]
    first, last = find_runs(result.edges, pay)
    tops, beds = result.edges[0][first], result.edges[1][last] - result.edges[0][first]
    thickest = (beds.max(), tops[beds.argmax()]) if beds.size else (np.nan, np.nan)
    averaged = (prediction.probability, prediction.unfamiliar, prediction.fewer_curves)
    cells = [
        result.well.name,
        *np.round([*nets, judged.sum()], DEPTH_DECIMALS).tolist(),
        result.well.depth_unit or "",
        len(beds),
        *np.round(thickest, DEPTH_DECIMALS).tolist(),
        *(round(_mean(values[pay].astype(float), thickness[pay]), VALUE_DECIMALS) for values in averaged),
    ]
    return dict(zip(SUMMARY_COLUMNS, cells, strict=True))


def _cases(result: WellResult) -> dict[str, Floats]:
    cases = {case: result.flags(output) for case, output in CASES.items()}
    if result.review.edits:
        cases["reviewed"] = result.flags("reviewed")
    if result.labels is not None and not np.isnan(result.labels).all():
        cases["labelled"] = result.labels
    return cases


def _zone_rows(result: WellResult, zone: Zone, cases: dict[str, Floats], rock: _Rock) -> list[Row]:
    tops, bases = result.edges
    top, base = zone.top, zone.base
    thickness = np.clip(bases, top, base) - np.clip(tops, top, base)
    inside = thickness > 0
    vertical = np.zeros(len(thickness))
    vertical[inside] = result.vertical_thickness[inside] * thickness[inside] / result.thickness[inside]
    has_tvd = not np.isnan(result.vertical_thickness).all()
    fully_logged = np.isclose(thickness.sum(), base - top)
    rows: list[Row] = []
    for case, flags in cases.items():
        pay = np.flatnonzero(inside & (flags == 1))
        gross, net, non_net = base - top, thickness[pay].sum(), thickness[flags == 0].sum()
        lengths = {"TOP": top, "BASE": base, "GROSS": gross, "NET": net, "NON_NET": non_net}
        verticals = {
            "VERTICAL_GROSS": vertical.sum() if has_tvd and fully_logged else np.nan,
            "VERTICAL_NET": vertical[pay].sum() if has_tvd else np.nan,
        }
        rows.append(
            {"WELL": result.well.name, "ZONE": zone.name, "CASE": case}
            | _rounded(lengths | {"UNKNOWN": max(0.0, gross - net - non_net)}, DEPTH_DECIMALS)
            | {"UNIT": result.well.depth_unit or ""}
            | _rounded({"NET_TO_GROSS": net / gross if net + non_net else np.nan}, VALUE_DECIMALS)
            | _rounded(verticals, DEPTH_DECIMALS)
            | _rounded(_averages(result, rock, pay, thickness[pay]), VALUE_DECIMALS)
            | {"INTERPRETED_CURVES": rock.names}
        )
    return rows


def _averages(result: WellResult, rock: _Rock, pay: Ints, thickness: Floats) -> dict[str, float]:
    pore_volume = rock.porosity[pay] * thickness
    hydrocarbon = pore_volume * (1 - rock.saturation[pay])
    return {
        **{f"{name}_MEAN": _mean(values[pay], thickness) for name, values in result.logs.items()},
        "POROSITY": _mean(rock.porosity[pay], thickness),
        "SHALE": _mean(rock.shale[pay], thickness),
        "SATURATION": _mean(rock.saturation[pay], pore_volume),
        "HYDROCARBON_COLUMN": np.nan if np.isnan(hydrocarbon).all() else float(np.nansum(hydrocarbon)),
        "INTERPRETED_SHARE": _mean(1.0 * ~np.isnan(hydrocarbon), thickness),
    }


def _mean(values: Floats, weights: Floats) -> float:
    known = ~np.isnan(values * weights)
    total = weights[known].sum()
    return float(values[known] @ weights[known] / total) if total > 0 else np.nan


def _rock(well: Well) -> _Rock:
    names = [next((name for name in kind if well.has(name)), "") for kind in (POROSITY, SHALE, SATURATION)]
    porosity, shale, saturation = (comparable_values(well, name) for name in names)
    return _Rock(porosity, shale, saturation, " ".join(filter(None, names)))


def _rounded(values: dict[str, float], decimals: int) -> Row:
    return {name: round(float(value), decimals) for name, value in values.items()}
