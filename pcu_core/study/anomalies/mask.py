"""The anomalous samples that training leaves out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Ints
from pcu_core.errors import InputError
from pcu_core.study.anomalies.scoring import AnomalySettings, FittingRows, Rock, Scorer
from pcu_core.study.fingerprint import fingerprint


@dataclass(frozen=True, eq=False)
class AnomalyMask:
    """The flagged rows of each training well. They are stored, so a project opens without refitting the detector."""

    settings: AnomalySettings
    flagged: dict[str, Ints]
    fitted_on: str

    @classmethod
    def of(cls, scorer: Scorer, settings: AnomalySettings) -> AnomalyMask:
        rows, threshold = scorer.rock.rows, scorer.threshold(settings.share)
        flagged: dict[str, Ints] = {
            well.name: np.flatnonzero(used & (scorer.scores(well) > threshold)) for well, used in rows.items()
        }
        return cls(settings, flagged, _fingerprint(rows, settings))

    def refitted(self, rows: FittingRows) -> AnomalyMask:
        """The mask for these training rows: this one, unless they differ from those that it was fitted on."""
        settings = self.settings
        if list(self.flagged) == [well.name for well in rows] and _fingerprint(rows, settings) == self.fitted_on:
            return self
        try:
            return self.of(Scorer.fit(Rock.of(rows, settings.curves, settings.seed), settings), settings)
        except InputError as error:
            raise InputError(f"The anomaly mask cannot be refitted: change it on the Anomalies page. {error}") from None

    def describe(self) -> str:
        count = sum(len(rows) for rows in self.flagged.values())
        return f"{count:,} anomalous samples of {', '.join(self.settings.curves)}"


def _fingerprint(rows: FittingRows, settings: AnomalySettings) -> str:
    return fingerprint(each for well, used in rows.items() for each in (used, *map(well.values, settings.curves)))
