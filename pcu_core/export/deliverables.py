"""Every file that a project delivers. The Export page and `pcu export` both make them here."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pcu_core.errors import InputError
from pcu_core.export.las import las_bytes
from pcu_core.export.names import file_names
from pcu_core.export.pdf.sheets import Printing, plan_sheets
from pcu_core.export.petrel import petrel_tops
from pcu_core.export.tables import csv_bytes, workbook_bytes
from pcu_core.study.intervals import interval_columns, interval_rows, missed_pay
from pcu_core.study.project import Project
from pcu_core.study.recipe import recipe
from pcu_core.study.result import MODEL_OUTPUTS, Row, WellResult
from pcu_core.study.scores import score_rows
from pcu_core.study.sums import sum_rows

if TYPE_CHECKING:
    from pcu_core.export.report.logs import WellLog

Files = Mapping[str, Callable[[], bytes]]


@dataclass(frozen=True)
class Deliverables:
    """The files for some of a predicted project's wells. Nothing is made until it is asked for."""

    project: Project
    results: tuple[WellResult, ...]

    @classmethod
    def of(cls, project: Project, wells: Sequence[str] = ()) -> Deliverables:
        """No ``wells`` means all of them."""
        if project.model is None:
            raise InputError(f"{project.name} has no model yet. Predict pay in the app, or run pcu train.")
        project = project.predict()
        names = dict.fromkeys(project.field.well(name).name for name in wells) or project.results
        if unjudged := [name for name in names if name not in project.results]:
            raise InputError(f"{unjudged[0]}: its depth unit is unknown, so it has no results. Set the unit.")
        return cls(project, tuple(project.results[name] for name in names))

    def report(self) -> bytes:
        from pcu_core.export.report.document import report_html

        return report_html(self.project, self.results, self._logs)

    def figures(self) -> bytes:
        from pcu_core.export.report.document import figures_html

        return figures_html(self.project, self.results, self._logs)

    def log_plot(self, name: str, printing: Printing | None = None) -> bytes:
        from pcu_core.export.pdf.document import log_pdf

        return log_pdf(self.project, name, printing)

    def intervals(self) -> bytes:
        return csv_bytes(self._interval_rows(), interval_columns(self.results[0].curves))

    def sums(self) -> bytes:
        return csv_bytes(self._sum_rows())

    def workbook(self) -> bytes:
        sheets = {"Intervals": self._interval_rows(), "Net pay": self._sum_rows()}
        return workbook_bytes(sheets | {"Scores": score_rows(self.results), "Missed pay": missed_pay(self.results)})

    def tops(self) -> bytes:
        return petrel_tops(self.results)

    def recipe(self) -> bytes:
        """It names every well, since the model depends on them, but holds the edits of these wells only."""
        made, names = recipe(self.project), {result.well.name for result in self.results}
        made["review"]["edits"] = [edit for edit in made["review"]["edits"] if edit["well"] in names]
        return json.dumps(made, indent=2).encode()

    def files(self, printing: Printing, with_logs: bool = False) -> Files:
        """Everything, by its path in a folder. A log that cannot be printed is refused before anything is made."""
        files: dict[str, Callable[[], bytes]] = {
            "report.html": self.report,
            "figures.html": self.figures,
            "intervals.csv": self.intervals,
            "net pay.csv": self.sums,
            "pay.xlsx": self.workbook,
            "pay tops.txt": self.tops,
            "recipe.json": self.recipe,
        }
        stems = file_names([result.well.name for result in self.results], "")
        for stem, result in zip(stems, self.results, strict=True):
            plan_sheets(result, printing)
            files[f"flags/{stem}.las"] = partial(las_bytes, result, with_logs)
            files[f"logs/{stem}.pdf"] = partial(self.log_plot, result.well.name, printing)
        return files

    @cached_property
    def _logs(self) -> list[WellLog]:
        """Most of the work of the report, and of the figures."""
        from pcu_core.export.report.logs import well_logs

        return well_logs(self.project, self.results)

    def _interval_rows(self) -> list[Row]:
        outputs = (*MODEL_OUTPUTS, "reviewed") if self.project.review.edits else MODEL_OUTPUTS
        return [row for result in self.results for row in interval_rows(result, outputs)]

    def _sum_rows(self) -> list[Row]:
        return [row for result in self.results for row in sum_rows(result)]


def zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, make in files.items():
            archive.writestr(name, make())
    return content.getvalue()
