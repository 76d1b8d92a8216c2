"""A project's anomalies at one threshold, and what leaving them out would cost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcu_core.arrays import Floats, Mask
from pcu_core.errors import InputError
from pcu_core.learn.rules import Linear
from pcu_core.study.anomalies.mask import AnomalyMask
from pcu_core.study.anomalies.scoring import AnomalySettings, FittingRows, Rock, Scorer
from pcu_core.study.beds import find_runs, sample_edges
from pcu_core.study.project import Project
from pcu_core.study.result import Row
from pcu_core.study.samples import labelled_rows
from pcu_core.study.setup import usual_curves
from pcu_core.wells.well import Well


def fitting_rows(project: Project) -> FittingRows:
    """The labelled rows of the training wells. Until there is a target, every row of the wells that are not blind."""

    def gather() -> FittingRows:
        try:
            return labelled_rows(project.field, project.setup, project.labels)
        except InputError:
            wells = [well for well in project.field.placed if well.name not in project.setup.blind]
            return {well: np.ones(len(well.depth), bool) for well in sorted(wells, key=lambda well: well.name)}

    setup = project.setup
    inputs = (project.field.wells, project.field.tops, setup.target, setup.zones, setup.blind)
    return project.memo.get("fitting rows", inputs, gather)


def anomaly_settings(project: Project) -> AnomalySettings:
    mask = project.setup.left_out
    chosen = project.anomalies or (mask.settings if mask else None)
    return chosen or AnomalySettings(usual_curves(list(fitting_rows(project))), seed=project.seed)


def rock_of(project: Project, settings: AnomalySettings) -> Rock:
    rows = fitting_rows(project)
    # The Rock holds the rows, so their id is theirs alone for as long as it is remembered.
    inputs = (id(rows), settings.curves, settings.seed)
    return project.memo.get("anomaly rock", inputs, lambda: Rock.of(rows, settings.curves, settings.seed), keep=4)


def cluster_rows(project: Project, rock: Rock) -> list[Row]:
    """The cluster filter's clusters: their size, known pay and centre."""
    complete = np.isfinite(rock.X).all(axis=1)
    clusters, pay = Linear.nearest(rock.centres).predict(rock.X[complete]), known_pay(project, rock)[complete]
    return [
        {"CLUSTER": number + 1, "SAMPLES": int((clusters == number).sum()), "PAY": int(pay[clusters == number].sum())}
        | {curve: float(f"{value:.3g}") for curve, value in zip(rock.features.curves, centre, strict=True)}
        for number, centre in enumerate(rock.features.physical(rock.centres))
    ]


def known_pay(project: Project, rock: Rock) -> Mask:
    """One for each row of ``rock.X``."""
    return np.concatenate([project.labels[well.name][used] == 1 for well, used in rock.rows.items()])


@dataclass(frozen=True, eq=False)
class Search:
    project: Project
    settings: AnomalySettings
    scorer: Scorer

    @classmethod
    def of(cls, project: Project, settings: AnomalySettings) -> Search:
        rock = rock_of(project, settings)
        inputs = (rock, replace(settings, share=0.0))
        return cls(project, settings, project.memo.get("scorer", inputs, lambda: Scorer.fit(rock, settings), keep=6))

    @cached_property
    def threshold(self) -> float:
        return self.scorer.threshold(self.settings.share)

    @cached_property
    def pay(self) -> Mask:
        return known_pay(self.project, self.scorer.rock)

    @cached_property
    def flagged(self) -> Mask:
        """Of the training rows, like :attr:`pay`."""
        return self.scorer.training_scores > self.threshold

    @property
    def mask(self) -> AnomalyMask:
        return AnomalyMask.of(self.scorer, self.settings)

    def flags(self, well: Well) -> Floats:
        scores = self.scorer.scores(well)
        return np.where(np.isnan(scores), np.nan, scores > self.threshold)

    def cost(self) -> str:
        """Shares are of the scored samples, since the others could not have been flagged."""
        scored = ~np.isnan(self.scorer.training_scores)
        pay, lost = int((self.pay & scored).sum()), int((self.flagged & self.pay).sum())
        found = f"{self.flagged.sum():,} of {scored.sum():,} scored training samples are flagged"
        in_pay = f", with {lost:,} of their {pay:,} of known pay ({lost / pay:.1%})" if pay else ""
        why = "lack a curve or lie in other clusters" if self.settings.clusters else "lack a curve"
        others = f" Another {(~scored).sum():,} ({(self.pay & ~scored).sum():,} of pay) {why}, and are not scored."
        return f"{found}{in_pay}." + others * (not scored.all())

    def well_row(self, well: Well) -> Row:
        flags, pay = self.flags(well), self.project.labels[well.name] == 1
        return {
            "WELL": well.name,
            "FITTED_ON": well in self.scorer.rock.rows,
            "SCORED": int((flags >= 0).sum()),
            "FLAGGED": int((flags == 1).sum()),
            "PAY": int(pay.sum()),
            "PAY_FLAGGED": int((flags[pay] == 1).sum()),
        }

    def interval_rows(self, well: Well) -> list[Row]:
        (tops, bases), scores = sample_edges(well.depth), self.scorer.scores(well)
        pay = self.project.labels[well.name] == 1
        return [
            {
                "WELL": well.name,
                "TOP": round(float(tops[first]), 4),
                "BASE": round(float(bases[last]), 4),
                "UNIT": well.depth_unit or "",
                "PEAK_SCORE": round(float(scores[first : last + 1].max()), 4),
                "PAY_SAMPLES": int(pay[first : last + 1].sum()),
            }
            for first, last in zip(*find_runs((tops, bases), scores > self.threshold), strict=True)
        ]
