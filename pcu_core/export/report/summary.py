"""The report's first page: what was found, how far to trust it, and how it was made, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcu_core.arrays import Mask
from pcu_core.export.report.tables import Rows, Table, in_common_unit
from pcu_core.export.wording import number, review_sentence, reviewed_net
from pcu_core.plurals import counted
from pcu_core.study.layers import NO_ZONE
from pcu_core.study.model import METHODS
from pcu_core.study.project import Project
from pcu_core.study.recipe import recipe
from pcu_core.study.result import WellResult

NOTABLE_SHARE = 0.1
MOST_NAMED = 8


@dataclass(frozen=True)
class Summary:
    """``results`` are the reported wells; ``wells``, ``zones`` and ``scores`` their tables."""

    project: Project
    results: Sequence[WellResult]
    wells: Table
    zones: Table
    scores: Table
    missed: Rows

    @property
    def unit(self) -> str:
        return self.results[0].well.depth_unit or ""

    @property
    def blind(self) -> Any:
        """The scores over all blind wells, or None."""
        return next((row for row in self.scores.rows if row.get("kind") == "total"), None)

    def headlines(self) -> list[tuple[str, str, str]]:
        """Each is a figure, what it is, and a line under it."""
        low, best, high = (number(self._nets(case).sum()) for case in ("low", "best", "high"))
        with_pay, blind = np.count_nonzero(self._nets("best")), self.blind or {}
        beds = sum(row["INTERVALS"] for row in self.wells.rows)
        unjudged = sum(not row["JUDGED"] for row in self.wells.rows)
        unknown = f"; {unjudged} not judged" * bool(unjudged)
        kind = "marked" if self.project.setup.target.partial else "pay"
        no_test = "no blind well to test on"
        return [
            (f"{best} {self.unit}", "net pay, best case", f"low {low}, high {high}"),
            (f"{with_pay} of {len(self.results)}", "wells have pay", f"in {counted(beds, 'bed')}{unknown}"),
            (number(blind.get("RECALL"), ".0%"), "of known pay found", "in blind wells" if blind else no_test),
            (
                number(blind.get("PRECISION"), ".0%"),
                f"of flagged rock is {kind}",
                "in blind wells" if blind else no_test,
            ),
        ]

    def findings(self) -> list[str]:
        best, samples = self._nets("best"), self.project.samples
        taught = (samples.complete if self.project.settings.method == "paper" else samples).well
        lines = [
            f"A model learnt what pay looks like on the logs of {counted(len(np.unique(taught)), 'well')}, "
            f"where the target is {self.project.setup.target.describe()}. Thicknesses are measured along the hole."
        ]
        if best.any():
            richest = f"{self.results[best.argmax()].well.name} has the most pay, {number(best.max())} {self.unit}."
            named = (row for row in self.zones.rows if row["ZONE"] != NO_ZONE)
            zones = [f" {row['ZONE']} holds {row['best'] / best.sum():.0%} of all the pay." for row in named]
            lines.append(richest * (len(best) > 1) + "".join(zones[:1]))
        if blind := self.blind:
            names = _named([result.well.name for result in self.results if result.role == "blind"])
            beds = blind["BEDS_FOUND"] + blind["BEDS_MISSED"]
            lines.append(
                f"The model was tested on {names}, whose labels it never saw. There it flagged "
                f"{number(blind['NET_PREDICTED'])} {blind['UNIT']} against {number(blind['NET_LABELLED'])} labelled, "
                f"and found {blind['BEDS_FOUND']} of {counted(beds, 'labelled bed')}."
            )
        if leads := self.missed:
            first = leads[0]
            lines.append(
                f"It flags {counted(len(leads), 'interval')} that the labels do not. The first to check is "
                + "{THICKNESS:.1f} {UNIT} thick, at {TOP:.1f} {UNIT} in {WELL}.".format_map(first)
            )
        if edits := sum(len(result.edits) for result in self.results):
            net = sum(reviewed_net(result) * in_common_unit(result, self.results) for result in self.results)
            lines.append(f"After the reviewer's {counted(edits, 'edit')}, net pay is {number(net)} {self.unit}.")
        return [line for line in lines if line]

    def cautions(self) -> list[str]:
        project, rows = self.project, self.wells.rows
        assert project.model
        lines = [
            "No well here is blind, so nothing shows how the model does in a new well." * (not self.blind),
            "The threshold was set by hand. If it was chosen by watching the blind scores, they flatter."
            * (project.review.threshold is not None),
            "Only some of the pay is labelled, so real pay that the model finds can count against it."
            * project.setup.target.partial,
            f"Only these zones were judged: {', '.join(project.setup.zones).removesuffix('.')}."
            * bool(project.setup.zones),
        ]
        for key, doubt in (
            ("UNFAMILIAR", "is unlike any training rock"),
            ("FEWER_CURVES", "was judged on fewer curves"),
        ):
            if names := [f"{row[key]:.0%} in {row['WELL']}" for row in rows if row[key] > NOTABLE_SHARE]:
                lines.append(f"Of the pay, {_named(names)} {doubt}.")
        lines += [self._blind_error(), self._unscored()]
        unjudged: dict[str, list[str]] = {}
        for well in (result.well for result, row in zip(self.results, rows, strict=True) if not row["JUDGED"]):
            why = project.model.why_unjudged(well, project.field.tops)
            unjudged.setdefault(why, []).append(well.name)
        for why, names in unjudged.items():
            each = "In each case" if len(names) > 1 else "That is because"
            lines.append(f"{_named(names)} could not be judged, so the totals leave out any pay there. {each} {why}.")
        return [line for line in lines if line]

    def _blind_error(self) -> str:
        """The low and high cases say how sure the model is, which is not how right it is."""
        blind = self.blind
        error = blind["NET_PREDICTED"] / blind["NET_LABELLED"] - 1 if blind and blind["NET_LABELLED"] else 0
        if abs(error) <= NOTABLE_SHARE or self.project.setup.target.partial:
            return ""
        way = "high" if error > 0 else "low"
        return f"In the blind wells net pay came out {abs(error):.0%} too {way}. The cases do not allow for that."

    def _unscored(self) -> str:
        untested = sum(
            in_common_unit(result, self.results) * result.thickness[_unlabelled_pay(result)].sum()
            for result in self.results
        )
        share = float(untested / self._nets("best").sum()) if untested else 0
        return f"{share:.0%} of the pay is in rock without labels, where nothing checks it." * (share > NOTABLE_SHARE)

    def _nets(self, case: str) -> Any:
        factors = [in_common_unit(result, self.results) for result in self.results]
        return np.nan_to_num([row[case] for row in self.wells.rows]) * factors


def _unlabelled_pay(result: WellResult) -> Mask:
    return (result.flags("pred") == 1) & (result.labels is None or np.isnan(result.labels))


def readable_recipe(project: Project) -> tuple[dict[str, str], Table]:
    """The settings, and the input files with their hashes. Stages and edits have tables of their own."""
    made, settings = recipe(project), project.settings
    inputs = [
        {
            "WELL": well["name"],
            "ROLE": project.role(well["name"]),
            "CURVES": ", ".join(name if name == own else f"{name} = {own}" for name, own in well["curves"].items()),
            "FILES": "\n".join(f"{source['file']}\n{source['sha256']}" for source in well["files"]),
        }
        for well in made["wells"]
    ]
    method = [METHODS[settings.method], *[f"router {settings.router}"] * settings.uses_stages]
    made["model"] = method + [f"classifier {settings.classifier}"] * (settings.method == "paper")
    made["zones"] = made["zones"] or "the whole of each well"
    made["review"] = review_sentence(next(iter(project.results.values())))
    told_elsewhere = (
        "project",
        "wells",
        "paths",
        *("trials", "criterion", "current path") * (not settings.uses_stages),
    )
    titles = {"WELL": "Well", "ROLE": "Role", "CURVES": "Curves", "FILES": "File and its SHA-256"}
    lines = {name.capitalize(): _spelt(value) for name, value in made.items() if name not in told_elsewhere}
    return lines, Table({key: (title, "") for key, title in titles.items()}, inputs)


def _spelt(value: Any) -> str:
    """
    >>> _spelt({"rupture_against": "start", "zones": (), "partial": False})
    'rupture against: start; zones: none; partial: no'
    """
    if isinstance(value, dict):
        return "; ".join(f"{key.replace('_', ' ')}: {_spelt(each)}" for key, each in value.items()) or "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(_spelt, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _named(names: list[str]) -> str:
    """
    >>> _named(["A", "B", "C"]), _named(["A"])
    ('A, B and C', 'A')
    """
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
