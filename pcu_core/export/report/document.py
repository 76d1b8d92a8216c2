"""The report, and the figures for slides: each is one HTML file that works offline."""

from collections.abc import Sequence

from pcu_core.export.report import tables
from pcu_core.export.report.figures import flow_figure, net_pay_bars, pay_crossplot
from pcu_core.export.report.html_page import render_page
from pcu_core.export.report.logs import WellLog
from pcu_core.export.report.summary import Summary, readable_recipe
from pcu_core.study.intervals import missed_pay
from pcu_core.study.project import Project
from pcu_core.study.result import WellResult

LOG_HEIGHT, FIGURE_HEIGHT, SLIDE_HEIGHT = 760, 400, 540


def report_html(project: Project, results: Sequence[WellResult], logs: Sequence[WellLog]) -> bytes:
    """A summary, blind scores, the method, missed pay, each well's sums, log and intervals, and the recipe."""
    wells, scores = tables.well_table(results), tables.score_table(results)
    zones = [tables.zone_table(result) for result in results]
    missed: tables.Rows = [row for row in missed_pay(results) if not row["SHOULDER"] and row["STATUS"] != "rejected"]
    settings, inputs = readable_recipe(project)
    return render_page(
        "report.html",
        project=project,
        summary=Summary(project, results, wells, tables.field_zone_table(results, zones), scores, missed),
        bars=net_pay_bars(results),
        flow=flow_figure(project, results, FIGURE_HEIGHT),
        crossplot=pay_crossplot(project, results, FIGURE_HEIGHT + 60),
        stages=tables.stage_table(project),
        missed=tables.missed_table(missed),
        wells=list(zip(logs, zones, map(tables.interval_tables, results), strict=True)),
        log_height=LOG_HEIGHT,
        places={result.well.name: number for number, result in enumerate(results, 1)},
        settings=settings,
        inputs=inputs,
    )


def figures_html(project: Project, results: Sequence[WellResult], logs: Sequence[WellLog]) -> bytes:
    """The report's figures in the shape of a slide, each of which saves itself as SVG or PNG."""
    figures = {
        "Sankey": flow_figure(project, results, SLIDE_HEIGHT),
        "Crossplot": pay_crossplot(project, results, SLIDE_HEIGHT),
        "Net pay": net_pay_bars(results),
    }
    return render_page("figures.html", project=project, figures=figures, wells=logs, log_height=SLIDE_HEIGHT)
