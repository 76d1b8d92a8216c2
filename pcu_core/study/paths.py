"""A project's paths: the stages picked so far, and the trials open at their end."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pcu_core.errors import InputError
from pcu_core.learn.stages import Stage, Trial


@dataclass(frozen=True)
class StagePath:
    name: str = "Path 1"
    stages: tuple[Stage, ...] = ()
    trials: tuple[Trial, ...] = ()


@dataclass(frozen=True)
class Paths:
    """Branches share the stages that they have in common."""

    all: tuple[StagePath, ...] = (StagePath(),)
    active: int = 0

    @property
    def current(self) -> StagePath:
        return self.all[self.active]

    @property
    def hand_picked(self) -> int:
        return len({stage for path in self.all for stage in path.stages if stage.by_hand})

    def with_stages(self, stages: tuple[Stage, ...]) -> Paths:
        return self if stages == self.current.stages else self._with(StagePath(self.current.name, stages))

    def back_to_hand_picked(self) -> Paths:
        """Each path without the stages that Algorithm 1 added after the last one picked by hand."""
        paths = []
        for path in self.all:
            count = max((number for number, stage in enumerate(path.stages, 1) if stage.by_hand), default=0)
            paths.append(path if count == len(path.stages) else StagePath(path.name, path.stages[:count]))
        return replace(self, all=tuple(paths))

    def with_trials(self, trials: tuple[Trial, ...]) -> Paths:
        return self._with(replace(self.current, trials=trials))

    def renamed(self, name: str) -> Paths:
        return self if name == self.current.name else self._with(replace(self.current, name=self._free(name)))

    def branched(self, after_stage: int, name: str = "") -> Paths:
        """Start a new path from the current one's first ``after_stage`` stages, and make it current."""
        taken = {path.name for path in self.all}
        name = name or next(f"Path {n}" for n in range(2, len(taken) + 3) if f"Path {n}" not in taken)
        return Paths((*self.all, StagePath(self._free(name), self.current.stages[:after_stage])), len(self.all))

    def switched(self, name: str) -> Paths:
        names = [path.name for path in self.all]
        if name not in names:
            raise InputError(f"There is no path named {name}. The paths are: {', '.join(names)}.")
        return replace(self, active=names.index(name))

    def without_current(self) -> Paths:
        return Paths(self.all[: self.active] + self.all[self.active + 1 :] or (StagePath(),))

    def _free(self, name: str) -> str:
        if not name.strip() or name.strip() in (path.name for path in self.all):
            raise InputError("Give the path a name that no other path has.")
        return name.strip()

    def _with(self, path: StagePath) -> Paths:
        return replace(self, all=(*self.all[: self.active], path, *self.all[self.active + 1 :]))
