"""The folder that a screening writes. It replaces only what an earlier screening wrote, and never an input."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import BinaryIO

from pcu_core.errors import InputError
from pcu_core.export.basin.screening import Screened
from pcu_core.export.drafts import check_folder, replacing
from pcu_core.export.las import SIGNATURE
from pcu_core.export.names import UniqueNames, safe_name
from pcu_core.export.tables import csv_bytes, csv_lines
from pcu_core.study.intervals import interval_columns
from pcu_core.study.result import Row
from pcu_core.study.sums import SUMMARY_COLUMNS, sum_columns
from pcu_core.wells.reading import Refusal

SUMMARY = ("RANK", *SUMMARY_COLUMNS, "LAS", "FILES", "NOTE")
TABLE_STARTS = {"intervals.csv": interval_columns(()), "sums.csv": sum_columns(()), "summary.csv": SUMMARY}
TELLING_COLUMNS = 8
HEADER_BYTES = 500_000


def is_earlier_export(path: Path) -> bool:
    with path.open("rb") as stream:
        head = stream.read(HEADER_BYTES)
    if path.name in TABLE_STARTS:
        return head.startswith(",".join(TABLE_STARTS[path.name][:TELLING_COLUMNS]).encode())
    return f"\n{SIGNATURE}".encode() in head


class BasinFolder:
    """Wells are written as they arrive. Only a summary row for each stays in memory, for the ranking."""

    def __init__(self, path: Path, inputs: Iterable[Path], well_names: Iterable[str]) -> None:
        """Refuses, before any work is done, a folder in which the exports would destroy something."""
        self.path = path
        check_folder(path)
        self._inputs = {file.resolve() for file in inputs}
        self._names = UniqueNames()
        self._ranked: list[tuple[tuple[bool, float], Row]] = []
        self._refused: list[Row] = []
        for name in (*TABLE_STARTS, *(f"{safe_name(well)}.las" for well in well_names)):
            self._check_replaceable(path / name)

    def write(self, outcomes: Iterable[Screened | Refusal], curves: Sequence[str]) -> None:
        """The tables take their place only when they are complete."""
        self.path.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            intervals, sums, summary = (stack.enter_context(self._replacing(name)) for name in TABLE_STARTS)
            intervals.write(csv_lines([interval_columns(curves)]))
            sums.write(csv_lines([sum_columns(curves)]))
            for outcome in outcomes:
                if isinstance(outcome, Refusal):
                    self._refused.append({"FILES": outcome.file, "NOTE": f"Refused: {outcome.reason}"})
                    continue
                self._write_well(outcome)
                intervals.write(outcome.intervals)
                sums.write(outcome.sums)
            summary.write(csv_bytes([*self._ranking(), *self._refused], SUMMARY))

    def _write_well(self, well: Screened) -> None:
        name = f"{self._names.take(safe_name(well.name))}.las"
        with self._replacing(name) as stream:
            stream.write(well.las)
        self._ranked.append(((not well.judged, -well.net_metres), well.summary | {"LAS": name}))

    def _ranking(self) -> list[Row]:
        """Most net pay first. A well that could not be judged has no rank: it is unknown, not barren."""
        ordered = enumerate(sorted(self._ranked, key=lambda each: each[0]), start=1)
        return [row if unjudged else row | {"RANK": rank} for rank, ((unjudged, _), row) in ordered]

    def _check_replaceable(self, target: Path) -> None:
        if not target.exists():
            return
        if target.resolve() in self._inputs:
            raise InputError(f"{target} is an input, and would be overwritten. Choose another folder for --out.")
        if not is_earlier_export(target):
            raise InputError(f"{target} is not an earlier export, and would be lost. Choose another folder for --out.")

    def _replacing(self, name: str) -> AbstractContextManager[BinaryIO]:
        self._check_replaceable(self.path / name)
        return replacing(self.path / name)
