"""Run a comparison in the background, so that results come in as they finish."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event, RLock, Thread
from typing import TYPE_CHECKING

from pcu_core.errors import InputError
from pcu_core.study.comparison.contenders import Contender
from pcu_core.study.comparison.folds import Folds
from pcu_core.study.comparison.outcomes import Outcome, Round, score_round

if TYPE_CHECKING:
    from pcu_core.study.comparison.fitting import Fitter

LANES = 2
MOST_LANES = 4
SLOW_SECONDS = 5.0
TICK_SECONDS = 0.2
MOST_SEEDS = 20


class _Unwanted(Exception):
    """Ends a job between two pieces of its work."""


@dataclass(eq=False)
class _Job:
    contender: Contender
    began: float = field(default_factory=time.monotonic)
    share: float = 0.0

    @property
    def slow(self) -> bool:
        return time.monotonic() - self.began > SLOW_SECONDS


class Comparison:
    """Two methods run at a time. One that proves slow carries on in a lane of its own, and the queue passes it.

    ``watched`` is asked several times a second whether anyone still waits for the answer.
    """

    def __init__(self, folds: Folds, seeds: int = 1, watched: Callable[[], bool] = lambda: True) -> None:
        if not 1 <= seeds <= MOST_SEEDS:
            raise InputError(f"Give from 1 to {MOST_SEEDS} seeds, not {seeds}.")
        self.folds, self.seeds = folds, seeds
        self.stopped = False
        self._watched = watched
        self._wanted: list[Contender] = []
        self._outcomes: dict[str, Outcome] = {}
        self._jobs: list[_Job] = []
        self._dispatcher: Thread | None = None
        self._lock, self._job_ended = RLock(), Event()

    def run(self, contenders: Sequence[Contender]) -> Comparison:
        """Work towards these, and return at once. A method already scored with the same settings is not run again."""
        from pcu_core.study.comparison.fitting import Fitter  # here, since threads that import at once can deadlock

        with self._lock:
            self._wanted, self.stopped = list(contenders), False
            if self.waiting and self._dispatcher is None:
                self._dispatcher = Thread(target=self._dispatch, args=(Fitter(self.folds),), daemon=True)
                self._dispatcher.start()
        return self

    def stop(self) -> None:
        """Finished results stay. A method under way ends with its current fit."""
        self.stopped = True

    def wait(self, seconds: float | None = None) -> Comparison:
        if dispatcher := self._dispatcher:
            dispatcher.join(seconds)
        return self

    @property
    def wanted(self) -> list[Contender]:
        return self._wanted

    @property
    def outcomes(self) -> list[Outcome]:
        """Of the wanted methods that have finished or failed."""
        return [outcome for each in self._wanted if (outcome := self._outcome(each))]

    @property
    def waiting(self) -> list[Contender]:
        return [each for each in self._wanted if not self._outcome(each)]

    @property
    def running(self) -> bool:
        return not self.stopped and bool(self.waiting)

    @property
    def progress(self) -> tuple[float, list[str]]:
        """The share that is done, and the methods under way."""
        with self._lock:
            jobs = [job for job in self._jobs if job.contender in self._wanted]
            done = len(self.outcomes) + sum(job.share for job in jobs)
            return done / max(len(self._wanted), 1), [job.contender.name for job in jobs]

    def _outcome(self, contender: Contender) -> Outcome | None:
        outcome = self._outcomes.get(contender.name)
        return outcome if outcome and outcome.contender == contender else None

    def _dispatch(self, fitter: Fitter) -> None:
        while True:
            self._job_ended.clear()
            with self._lock:
                self.stopped = self.stopped or not self._watched()
                if not self.running and not self._jobs:
                    self._dispatcher = None
                    return
                while contender := self._next():
                    self._jobs.append(job := _Job(contender))
                    Thread(target=self._work, args=(job, fitter), daemon=True).start()
            self._job_ended.wait(TICK_SECONDS)

    def _next(self) -> Contender | None:
        if self.stopped or len(self._jobs) >= MOST_LANES or sum(not job.slow for job in self._jobs) >= LANES:
            return None
        begun = [job.contender for job in self._jobs]
        busy = {each.family for each in begun}  # another of these would only wait for the work that they share
        free = [each for each in self.waiting if each not in begun]
        return min(free, key=lambda each: each.family in busy, default=None)

    def _work(self, job: _Job, fitter: Fitter) -> None:
        outcome = None
        try:
            outcome = self._scored(job, fitter)
        except _Unwanted:
            pass
        except Exception as error:  # Other libraries refuse data in many ways, and the other methods must go on.
            outcome = Outcome(job.contender, failure=" ".join(str(error).split())[:300] or type(error).__name__)
        with self._lock:
            if outcome and job.contender in self._wanted:
                self._outcomes[outcome.name] = outcome
            self._jobs.remove(job)
        self._job_ended.set()

    def _scored(self, job: _Job, fitter: Fitter) -> Outcome:
        first, pooled, groups = None, [], []
        for repeat in range(self.seeds):
            scored = self._round(job, fitter, repeat)
            first = first or scored
            pooled.append(scored.pooled)
            groups.append(scored.groups)
        return Outcome(job.contender, first, pooled, groups, time.monotonic() - job.began)

    def _round(self, job: _Job, fitter: Fitter, repeat: int) -> Round:
        def check(*_: object) -> None:
            if self.stopped or job.contender not in self._wanted:
                raise _Unwanted

        count, judgements = len(self.folds.held_out), []
        for number in range(count):
            check()
            job.share = (repeat + number / count) / self.seeds
            judgements.append(fitter.judge(job.contender, number, self.folds.project.seed + repeat, check))
        return score_round(self.folds, judgements)
