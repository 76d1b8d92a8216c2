"""Facies as tables: their signatures, their beds, and how they meet a lithology curve."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcu_core.arrays import Ints
from pcu_core.errors import InputError
from pcu_core.study.beds import find_runs, sample_edges
from pcu_core.study.facies.model import NO_FACIES, Facies
from pcu_core.study.result import Row
from pcu_core.study.target import class_counts, class_name, class_numbers
from pcu_core.wells.well import Well


def signature_rows(facies: Facies) -> list[Row]:
    model = facies.model
    return [
        {
            "CLUSTER": cluster + 1,
            "CODE": facies.classes.index(name) + 1,
            "FACIES": name,
            "SHARE": round(float(model.shares[cluster]), 4),
            **{
                f"{curve}_{level}": float(f"{model.signatures[row, cluster, column]:.4g}")
                for column, curve in enumerate(model.features.curves)
                for row, level in enumerate(("P10", "P50", "P90"))
            },
        }
        for cluster, name in enumerate(facies.names)
    ]


def bed_rows(facies: Facies, well: Well) -> list[Row]:
    (tops, bases), codes = sample_edges(well.depth), facies.codes(well)
    beds = sorted(
        (round(float(tops[first]), 4), round(float(bases[last]), 4), name)
        for code, name in enumerate(facies.classes)
        for first, last in zip(*find_runs((tops, bases), codes == code), strict=True)
    )
    return [
        {"WELL": well.name, "TOP": top, "BASE": base, "UNIT": well.depth_unit or "", "FACIES": name}
        for top, base, name in beds
    ]


@dataclass(frozen=True, eq=False)
class Contingency:
    """Samples by cluster and lithology, in the key wells and in the others."""

    facies: Facies
    curve: str
    lithologies: list[str]
    key: Ints
    other: Ints

    @classmethod
    def of(cls, facies: Facies, wells: Sequence[Well], key_wells: Sequence[Well], curve: str) -> Contingency:
        codes = sorted(class_counts(tuple(wells), curve), key=lambda code: (isinstance(code, str), code))
        if not codes:
            raise InputError(f"No well has a coded curve named {curve}. Choose one that holds lithology codes.")
        counts = np.zeros((2, len(facies.names), len(codes)), int)
        for well in wells:
            clusters, rocks = facies.model.clusters(well), class_numbers(well, curve, codes)
            both = (clusters != NO_FACIES) & (rocks >= 0)
            np.add.at(counts[int(well not in key_wells)], (clusters[both], rocks[both]), 1)
        return cls(facies, curve, [class_name(code) for code in codes], counts[0], counts[1])

    def by_facies(self, counts: Ints) -> Ints:
        return (np.array(self.facies.classes)[:, None] == np.array(self.facies.names)).astype(int) @ counts

    def rows(self) -> list[Row]:
        return [
            {"WELLS": wells, "FACIES": name}
            | {f"{self.curve} {rock}": size for rock, size in zip(self.lithologies, sizes, strict=True)}
            for wells, counts in (("key", self.key), ("other", self.other))
            for name, sizes in zip(self.facies.classes, self.by_facies(counts).tolist(), strict=True)
            if counts.any()
        ]

    def verdict(self) -> str:
        """Each facies stands for its commonest lithology in the key wells, so the other wells are a fair test."""
        key, other = self.by_facies(self.key), self.by_facies(self.other)
        if not key.any():
            return f"No key well has {self.curve} beside its facies, so no facies can be matched to a lithology."
        where, tested = ("other", other) if other.any() else ("key", key)
        right = tested[np.arange(len(key)), key.argmax(axis=1)].sum() / tested.sum()
        guessed = tested[:, key.sum(axis=0).argmax()].sum() / tested.sum()
        return (
            f"Taking each facies for its commonest {self.curve} in the key wells is right for {right:.0%} of the "
            f"samples in the {where} wells. Taking all rock for the commonest is right for {guessed:.0%}."
        )

    def suggested(self, clusters: Sequence[int]) -> Facies:
        """The facies with these clusters named after their commonest lithology in the key wells."""
        facies = self.facies
        for cluster in (each for each in clusters if self.key[each].any()):
            rock = self.lithologies[self.key[cluster].argmax()]
            facies = facies.named(cluster, rock if rock[0].isalpha() else f"Lithology {rock}")
        return facies
