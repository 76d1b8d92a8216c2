"""DLIS, through dlisio. Each frame that is indexed by depth becomes one part of its well."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from pcu_core.errors import InputError
from pcu_core.limits import check_log_size
from pcu_core.wells.floats import as_float64
from pcu_core.wells.formats.assembly import assemble_well, depth_position
from pcu_core.wells.formats.isolation import isolated
from pcu_core.wells.names import is_placeholder
from pcu_core.wells.well import Curve, Notice, Well

_NULL = -999.25
# dlisio reports damage with whichever built-in exception the failing step raises.
_DAMAGE = (RuntimeError, ValueError, EOFError, OSError, LookupError, TypeError, AttributeError, ArithmeticError)


def read_dlis(data: bytes, fallback_name: str, is_wanted: Callable[[str], bool]) -> list[Well]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # dlisio reads only from a path
        path = Path(folder) / "logs.dlis"
        path.write_bytes(data)
        return isolated(partial(_load, str(path), fallback_name, is_wanted), len(data))


def _load(path: str, fallback_name: str, is_wanted: Callable[[str], bool]) -> list[Well]:
    from dlisio import common, dlis

    left_out: list[Notice] = []
    common.set_encodings(["latin1"])  # tried after UTF-8
    strict = common.ErrorHandler(major=common.Actions.RAISE, critical=common.Actions.RAISE)
    try:
        with dlis.load(path, error_handler=strict) as files:
            wells = [well for file in files for well in _wells(file, fallback_name, is_wanted, left_out)]
    except InputError:
        raise
    except _DAMAGE as error:
        cause = " ".join(str(error).replace(path, "the file").split())[:120]
        raise InputError(f"it is damaged, cut short or not DLIS ({cause}). Copy or export it again.") from None
    if not wells:
        raise InputError("it has no frame of logs against measured depth. Export the logs against measured depth.")
    return [replace(wells[0], notices=(*wells[0].notices, *left_out)), *wells[1:]]


def _wells(file: Any, fallback_name: str, is_wanted: Callable[[str], bool], left_out: list[Notice]) -> Iterator[Well]:
    names = [_text(origin.well_name) for origin in file.origins]
    name = next((name for name in names if not is_placeholder(name)), fallback_name)
    uwi = next((uwi for origin in file.origins if not is_placeholder(uwi := _text(origin.well_id))), "")
    for frame in file.frames:
        check_log_size(0, len(frame.channels))
        check_log_size(sum(int(np.prod(channel.dimension, dtype=float)) for channel in frame.channels), 1)
        rows = frame.curves(strict=False) if _is_by_depth(frame) else ()
        if not len(rows):
            left_out.append(Notice("warning", f"Frame {_text(frame.name)} has no logs by depth and was left out."))
            continue
        check_log_size(len(rows), len(frame.channels))
        notices: list[Notice] = []
        index, *curves = _curves(frame, rows, is_wanted, notices)
        yield assemble_well(name, index, curves, uwi=uwi, null=_NULL, notices=notices)


def _is_by_depth(frame: Any) -> bool:
    if not frame.channels or frame.index_type == "VERTICAL-DEPTH" or list(frame.channels[0].dimension) != [1]:
        return False
    return frame.index_type == "BOREHOLE-DEPTH" or depth_position([_text(frame.channels[0].name)]) == 0


def _curves(frame: Any, rows: Any, is_wanted: Callable[[str], bool], notices: list[Notice]) -> Iterator[Curve]:
    for position, (channel, field) in enumerate(zip(frame.channels, rows.dtype.names[1:], strict=True)):
        name, values = _text(channel.name), rows[field]
        if position and not is_wanted(name):
            continue
        if values.ndim > 1 or values.dtype.kind not in "fiubU":
            notices.append(Notice("info", f"{name} has several values at each depth and was left out."))
            continue
        values = np.array(values.tolist()) if values.dtype.kind == "U" else as_float64(values)
        yield Curve(name, _text(channel.units), values, _text(getattr(channel.long_name, "name", channel.long_name)))


def _text(value: object) -> str:
    return str(value or "").strip()
