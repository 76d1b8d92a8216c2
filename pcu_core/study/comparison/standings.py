"""Who leads a comparison, by how much, and whether that could be chance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcu_core.learn.significance import FEWEST_PAIRS, PairedTest, paired_tests
from pcu_core.study.beds import find_runs, run_totals, sample_edges
from pcu_core.study.comparison.contenders import CONSENSUS, GridMethod, PcuMethod
from pcu_core.study.comparison.folds import Folds, Names
from pcu_core.study.comparison.outcomes import MEASURES, Outcome
from pcu_core.wells.units import depth_factor

Row = dict[str, Any]
TIE = 0.005
PARTIAL_LABELS = (
    "Only some pay is marked, so pay that a method rightly finds can count as a false alarm. Recall and beds found "
    "still hold, if the marked pay is typical. Precision, F1 and net-pay error do not, and favour methods that flag "
    "little. Methods are ranked by G = √(precision × recall), which unmarked pay lowers for all of them alike."
)


@dataclass(frozen=True)
class Standings:
    """The outcomes so far. Scores are pooled over the held-out wells, then averaged over the seeds."""

    folds: Folds
    outcomes: list[Outcome]

    @property
    def measure(self) -> str:
        return "G" if self.folds.project.setup.target.partial else "F1"

    @cached_property
    def ranked(self) -> list[Outcome]:
        return sorted((each for each in self.outcomes if not each.failure), key=lambda each: -each.mean(self.measure))

    @property
    def failed(self) -> list[Outcome]:
        return [each for each in self.outcomes if each.failure]

    @property
    def reference(self) -> Outcome:
        """Consensus, or else the first method asked for: fixed beforehand, so that the tests are not hindsight."""
        scored = [each for each in self.outcomes if not each.failure]
        return next((each for each in scored if each.name == CONSENSUS), scored[0])

    @property
    def notes(self) -> list[str]:
        return [PARTIAL_LABELS] * (self.measure == "G") + list(self.folds.notes)

    @cached_property
    def groups_with_pay(self) -> list[Names]:
        return [group for group in self.folds.groups if any((self.folds.labels[name] == 1).any() for name in group)]

    @property
    def paired_by_well(self) -> bool:
        return len(self.groups_with_pay) >= FEWEST_PAIRS

    def tests(self, reference: Outcome) -> dict[str, PairedTest]:
        """Paired by held-out well where there are enough, else by seed. Empty where there are too few of both."""
        others = {each.name: self._pairs(each) for each in self.ranked if each is not reference}
        return paired_tests(self._pairs(reference), others)

    def _pairs(self, outcome: Outcome) -> list[float]:
        if self.paired_by_well:
            return [outcome.mean(self.measure, group) for group in self.groups_with_pay]
        return [each[self.measure] for each in outcome.pooled]

    @property
    def pairing(self) -> str:
        return f"{len(self._pairs(self.reference))} {'wells with pay' if self.paired_by_well else 'seeds'}"

    @property
    def lost(self) -> bool:
        """Whether a method other than PCU is ahead of the reference."""
        peer, ours = self._best_peer, isinstance(self.reference.contender, PcuMethod)
        return ours and peer is not None and self._gap(peer, self.reference) >= TIE

    @property
    def _best_peer(self) -> Outcome | None:
        return next((each for each in self.ranked if not isinstance(each.contender, PcuMethod)), None)

    def _gap(self, ahead: Outcome, behind: Outcome) -> float:
        return ahead.mean(self.measure) - behind.mean(self.measure)

    def verdict(self) -> str:
        """The reference against the best of the rest, whichever way that falls."""
        reference, rest = self.reference, [each for each in self.ranked if each is not self.reference]
        if not rest:
            return f"{reference.name} scores {self.measure} {reference.mean(self.measure):.3f}."
        first, second = sorted((reference, rest[0]), key=self.ranked.index)
        scores = f"{self.measure} {first.mean(self.measure):.3f} against {second.mean(self.measure):.3f}"
        if self._gap(first, second) < TIE:
            sentences = [f"{first.name} and {second.name} are level on these wells: {scores}."]
        else:
            sentences = [f"The best on these wells is {first.name}: {scores} for {second.name}."]
            sentences += self._chance(rest[0])
        if (peer := self._best_peer) and peer not in (first, second):
            named = f"{peer.name} ({peer.mean(self.measure):.3f})"
            sentences.append(
                f"{named} also beats {reference.name}." if self.lost else f"The best without PCU is {named}."
            )
        return " ".join(sentences)

    def place_of(self, in_use: str) -> str:
        """Where the method behind the project's predictions stands. Empty if it is the reference, or not scored."""
        names = [each.name for each in self.ranked]
        if in_use not in names or in_use == self.reference.name:
            return ""
        place = names.index(in_use)
        score = f"{self.measure} {self.ranked[place].mean(self.measure):.3f}"
        return f"Your predictions use {in_use}, which is number {place + 1} of {len(names)}, with {score}."

    def _chance(self, rival: Outcome) -> list[str]:
        test = self.tests(self.reference).get(rival.name)
        if test is None:
            return ["There are too few wells with pay to tell whether that is chance."]
        holds = test.significant and test.lead * self._gap(self.reference, rival) > 0
        return [f"Over {self.pairing}, that gap {'is significant' if holds else 'could be chance'}."]

    def rows(self, decimals: int = 4) -> list[Row]:
        """A row a method, best first. Every row has every column."""
        tests = self.tests(self.reference) if self.ranked else {}
        return [self._row(each, tests.get(each.name), decimals) for each in (*self.ranked, *self.failed)]

    def _row(self, outcome: Outcome, test: PairedTest | None, decimals: int) -> Row:
        measures = dict.fromkeys((self.measure, "F1", "PRECISION", "RECALL", "AVERAGE_PRECISION", *MEASURES))
        by_seed = [each[self.measure] for each in outcome.pooled]
        return {
            "METHOD": outcome.name,
            **{name: round(outcome.mean(name), decimals) for name in measures},
            "UNIT": outcome.pooled[0]["UNIT"] if outcome.pooled else "",
            "SD_OVER_SEEDS": round(float(np.std(by_seed, ddof=1)), decimals) if len(by_seed) > 1 else np.nan,
            "P_BONFERRONI": float(f"{test.corrected:.3g}") if test else np.nan,
            "SECONDS": round(outcome.seconds, 1),
            "NOTE": f"Not scored: {outcome.failure}" if outcome.failure else _settings(outcome),
        }

    def rules(self) -> list[str]:
        """The cut-offs that each fold's training wells gave."""
        return [
            f"{each.name} fitted without {', '.join(held_out)}: {rule}"
            for each in self.ranked
            for held_out, rule in zip(self.folds.held_out, each.shown.rules, strict=False)
        ]

    def missed_beds(self, outcome: Outcome) -> list[Row]:
        """The labelled beds that a method does not touch, thickest first, with how many methods do."""
        rows: list[Row] = []
        for name, labels in self.folds.labels.items():
            well = self.folds.project.field.well(name)
            tops, bases = sample_edges(well.depth)
            first, last = find_runs((tops, bases), labels == 1)
            found = {each.name: run_totals(each.shown.flags[name], first, last) > 0 for each in self.ranked}
            finders = np.sum(list(found.values()), axis=0)
            for bed in np.flatnonzero(~found[outcome.name]):
                top, base = float(tops[first[bed]]), float(bases[last[bed]])
                place = {"WELL": name, "TOP": top, "BASE": base, "THICKNESS": base - top, "UNIT": well.depth_unit}
                rows.append(place | {"FOUND_BY": int(finders[bed])})
        return sorted(rows, key=lambda row: -row["THICKNESS"] * depth_factor(row["UNIT"], "m"))


def _settings(outcome: Outcome) -> str:
    method = outcome.contender
    if not isinstance(method, GridMethod):
        return ""
    chosen = ((method.resampler, method.resampler_settings), (method.classifier, method.classifier_settings))
    return ", ".join(f"{algorithm}.{name}={value}" for algorithm, each in chosen for name, value in each.items())
