"""Wells to and from pandas, lasio and welly, for notebooks."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from pcu_core.errors import InputError
from pcu_core.wells.families import FAMILIES
from pcu_core.wells.files import blamed_on
from pcu_core.wells.floats import as_float64
from pcu_core.wells.formats.assembly import assemble_well, depth_position, depth_unit_of
from pcu_core.wells.formats.las import index_position
from pcu_core.wells.merging import merge_wells
from pcu_core.wells.names import bare, unused_name
from pcu_core.wells.units import DepthUnit
from pcu_core.wells.well import Curve, Notice, Well

if TYPE_CHECKING:
    import pandas as pd


def import_welly() -> Any:
    """welly takes seconds to import and warns about its own dependencies, so it is loaded on demand."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import welly
        import welly.quality
    return welly


def columns_of(well: Well) -> dict[str, Curve]:
    """The families in standard units, then every other curve, renamed where its name has another meaning."""
    columns = {family: Curve(family, well.unit(family), well.values(family)) for family in well.mappings}
    mapped = {mapping.curve for mapping in well.mappings.values()}
    reserved = {"WELL", "DEPTH", *FAMILIES}
    taken = reserved | {curve.name.upper() for curve in well.curves}
    for curve in well.curves:
        if curve.name not in mapped:
            name = unused_name(f"{curve.name}_RAW", taken) if curve.name.upper() in reserved else curve.name
            columns[name] = replace(curve, name=name)
    return columns


def to_frame(well: Well) -> pd.DataFrame:
    import pandas as pd

    columns = columns_of(well)
    frame = pd.DataFrame({"WELL": well.name, "DEPTH": well.depth, **{n: c.values for n, c in columns.items()}})
    frame.attrs["units"] = {"DEPTH": well.depth_unit or "", **{n: c.unit for n, c in columns.items()}}
    return frame


def from_frame(frame: pd.DataFrame, name: str | None, units: dict[str, str]) -> Well:
    units = {**frame.attrs.get("units", {}), **units}
    if depth_position([str(column) for column in frame.columns]) is None:
        if frame.index.dtype.kind != "f" and depth_position([str(frame.index.name)]) is None:
            raise InputError("The table has no depths. Name a column DEPTH, or make the depths its index.")
        frame = frame.reset_index(names=frame.index.name if depth_position([str(frame.index.name)]) == 0 else "DEPTH")
    named = [str(value) for key, column in frame.items() if bare(str(key)) == "WELL" for value in column.unique()]
    if len(named) > 1:
        raise InputError(f"The table holds {len(named)} wells. Pass them one at a time, with groupby('WELL').")
    columns = [(str(key), column) for key, column in frame.items() if bare(str(key)) != "WELL"]
    curves = [_curve(key, units.get(key, ""), column) for key, column in columns]
    index = curves.pop(depth_position([curve.name for curve in curves]) or 0)
    name = name or next(iter(named), "Unnamed")
    with blamed_on(name):
        return assemble_well(name, index, curves)


def from_lasio(las: Any) -> Well:
    header = {item.mnemonic.upper(): item for item in las.well}
    values = {key: str(item.value) for key, item in header.items()}
    name = values.get("WELL") or "Unnamed"
    curves = [_curve(curve.original_mnemonic, curve.unit, curve.data, curve.descr) for curve in las.curves]
    with blamed_on(name):
        if not curves:
            raise InputError("it has no curves. Read the file with its data.")
        index = curves.pop(index_position([curve.name for curve in curves], curves[0].unit))
        # lasio fills a missing ~Well section with metres, so limits without a value are no evidence.
        stated = [header[key].unit for key in ("STRT", "STOP") if values.get(key, "nan") != "nan"]
        notices: list[Notice] = []
        index = replace(index, unit=depth_unit_of(index.unit, stated, notices))
        return assemble_well(name, index, curves, uwi=values.get("UWI", ""), notices=notices)


def from_welly(well: Any, depth_unit: DepthUnit | None) -> Well:
    """Each welly curve has depths of its own, so they are merged like the files of one well."""
    name = str(well.name or "Unnamed")
    groups: dict[tuple[str, bytes], tuple[Curve, list[Curve]]] = {}
    for mnemonic, curve in well.data.items():
        index = _curve("DEPTH", curve.index_units or "", curve.df.index)
        curves = groups.setdefault((index.unit, index.values.tobytes()), (index, []))[1]
        curves.append(_curve(mnemonic, curve.units or "", curve.df.iloc[:, 0], curve.description or ""))
    with blamed_on(name):
        parts = [assemble_well(name, index, curves, uwi=str(well.uwi or "")) for index, curves in groups.values()]
        merged = merge_wells([part.with_depth_unit(depth_unit) for part in parts], [name] * len(parts))
        if len(merged) != 1:
            raise InputError("it has no curves, or curves on depths of unknown unit. Pass depth_unit='m' or 'ft'.")
    return merged[0]


def to_welly(well: Well) -> Any:
    welly = import_welly()
    import pandas as pd

    data = {
        name: welly.Curve(
            curve.values.copy(), index=well.depth, mnemonic=name, units=curve.unit, index_units=well.depth_unit
        )
        for name, curve in columns_of(well).items()
    }
    rows = [(key, key, "", value, "", "Well") for key, value in (("WELL", well.name), ("UWI", well.uwi))]
    header = pd.DataFrame(rows, columns=["original_mnemonic", "mnemonic", "unit", "value", "descr", "section"])
    return welly.Well({"data": data, "header": header})


def _curve(name: str, unit: str, values: Any, description: str = "") -> Curve:
    import pandas as pd

    column = pd.Series(values)
    if column.dtype == np.float32:
        return Curve(name, unit, as_float64(column.to_numpy()), description)
    if column.dtype.kind not in "mM":
        try:
            return Curve(name, unit, column.astype("float64").to_numpy(copy=True), description)
        except (TypeError, ValueError):
            pass
    return Curve(name, unit, column.astype("str").fillna("").to_numpy(dtype=str), description)
