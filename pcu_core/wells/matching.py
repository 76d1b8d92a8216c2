"""Which files hold the same well."""

from collections.abc import Sequence

import numpy as np

from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.names import unused_name, well_key
from pcu_core.wells.units import depth_factor
from pcu_core.wells.well import Well

_LEAST_CORRELATION = 0.5
_LEAST_OVERLAP = 0.5


def match_names(parts: Sequence[Well]) -> list[str]:
    """Propose a well name for each part: one for all spellings, but another for a namesake that is another well."""
    namesakes: dict[str, list[list[int]]] = {}
    for number, part in enumerate(parts):
        groups = namesakes.setdefault(well_key(part.name), [])
        home = next((group for group in groups if not any(_are_different(part, parts[n]) for n in group)), None)
        if home is None:
            groups.append([number])
        else:
            home.append(number)
    names = [""] * len(parts)
    taken = {part.name.upper() for part in parts}
    for groups in namesakes.values():
        for position, group in enumerate(groups):
            name = min((parts[n].name for n in group), key=lambda spelling: (spelling.count("_"), len(spelling)))
            if position:
                name = unused_name(name, taken, "{} ({})")
                taken.add(name.upper())
            for number in group:
                names[number] = name
    return names


def files_of(well: Well) -> str:
    return ", ".join(source.file for source in well.sources) or well.name


def _are_different(one: Well, other: Well) -> bool:
    """Whether their identifiers differ, or two or more logs that both have over the same rock are unrelated."""
    if one.uwi and other.uwi:
        keys = [well_key(well.uwi).replace("-", "") for well in (one, other)]
        is_telling = well_key(one.name) not in (well_key(one.uwi), well_key(other.uwi))
        if is_telling and keys[0].ljust(14, "0") != keys[1].ljust(14, "0"):  # API numbers have 10 to 14 digits
            return True
    correlations = [found for family in LOG_FAMILIES if (found := _correlation(one, other, family)) is not None]
    return len(correlations) > 1 and max(correlations) < _LEAST_CORRELATION


def _correlation(one: Well, other: Well, family: str) -> float | None:
    if family not in one.mappings or family not in other.mappings:
        return None
    other_depth = other.depth * depth_factor(other.depth_unit, one.depth_unit)
    pair = np.array([one.values(family), np.interp(one.depth, other_depth, other.values(family), np.nan, np.nan)])
    pair = pair[:, ~np.isnan(pair).any(axis=0)]
    shorter = min(np.isfinite(well.values(family)).sum() for well in (one, other))
    if pair.shape[1] < max(5, _LEAST_OVERLAP * shorter) or not np.ptp(pair, axis=1).all():
        return None
    return float(np.corrcoef(pair)[0, 1])
