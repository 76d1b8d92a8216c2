"""The question put to the wells: which target, from which curves, in which rock, and which wells stay blind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.study.anomalies.mask import AnomalyMask
from pcu_core.study.target import Target
from pcu_core.wells.families import LOG_FAMILIES
from pcu_core.wells.names import parent_key
from pcu_core.wells.tables import Top, zones_in
from pcu_core.wells.well import Well

BLIND_SHARE = 1 / 3


@dataclass(frozen=True)
class Setup:
    """
    Attributes
    ----------
    curves : the features. None means the standard logs that at least half the training wells have.
    blind : wells whose labels are used for scoring only.
    zones : limit training and prediction to these. Empty means the whole well.
    normalised, key_well : curves stretched, in each well, to the key well's P5 and P95.
    skip_bad_hole : do not train where caliper or DRHO shows bad hole.
    left_out : do not train on these anomalies.
    """

    target: Target = field(default_factory=Target)
    curves: tuple[str, ...] | None = None
    blind: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    normalised: tuple[str, ...] = ()
    key_well: str | None = None
    skip_bad_hole: bool = False
    left_out: AnomalyMask | None = None

    def labels(self, well: Well, tops: tuple[Top, ...]) -> Floats:
        """The target's labels inside the chosen zones. A well of unknown depth unit has none."""
        if well.depth_unit is None:
            return np.full(len(well.depth), np.nan)
        return np.where(in_zones(well, tops, self.zones), self.target.labels(well), np.nan)

    def pay_outside_zones(self, wells: Sequence[Well], tops: tuple[Top, ...]) -> str:
        """Says how much labelled pay the chosen zones leave out; empty if none."""
        pay = [in_zones(well, tops, self.zones)[self.target.labels(well) == 1] for well in wells if self.zones]
        inside = np.concatenate([np.zeros(0, bool), *pay])
        lost = f"{(~inside).sum():,} of the {len(inside):,} samples of labelled pay"
        return f"The chosen zones leave out {lost}. Nothing is flagged outside them." * (not inside.all())

    def features(self, training: Sequence[Well]) -> tuple[str, ...]:
        """The chosen curves, less those that would give the answer away."""
        wanted = usual_curves(training) if self.curves is None else self.curves
        curves = tuple(name for name in dict.fromkeys(wanted) if not self.gives_away(name, training))
        if not curves:
            raise InputError("There is no curve to learn from. Choose curves other than those the target came from.")
        return curves

    def gives_away(self, name: str, wells: Sequence[Well]) -> bool:
        """Whether the target came from this curve, under either its family's name or its own."""
        return any(_mnemonic(well, name) == _mnemonic(well, used) for well in wells for used in self.target.curves)


def usual_curves(wells: Sequence[Well]) -> tuple[str, ...]:
    """The standard logs that at least half the wells have."""
    return tuple(name for name in LOG_FAMILIES if 2 * sum(well.has(name) for well in wells) >= len(wells))


def _mnemonic(well: Well, name: str) -> str:
    mapping = well.mappings.get(name.upper())
    return (mapping.curve if mapping else name).upper()


def in_zones(well: Well, tops: tuple[Top, ...], zones: tuple[str, ...]) -> Mask:
    inside = np.full(len(well.depth), not zones)
    wanted = {name.casefold() for name in zones}
    for zone in zones_in(well, tops) if zones else ():
        if zone.name.casefold() in wanted:
            inside |= (well.depth >= zone.top) & (well.depth < zone.base)
    return inside


def suggest_blind(with_pay: Sequence[str]) -> tuple[str, ...]:
    """About a third of the wells, last first, with sidetracks beside their parent.

    >>> suggest_blind(["W-1", "W-2", "W-3", "W-4", "W-5"])
    ('W-4', 'W-5')
    """
    parents = list(dict.fromkeys(parent_key(name) for name in with_pay))
    held_out = parents[len(parents) - round(BLIND_SHARE * len(parents)) :]
    return tuple(name for name in with_pay if parent_key(name) in held_out)
