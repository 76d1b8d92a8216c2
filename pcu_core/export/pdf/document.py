"""A well's log plot as a vector PDF, at a true print scale."""

import io
from datetime import date
from threading import Lock

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from pcu_core.export.pdf.lettering import font
from pcu_core.export.pdf.pen import INK, SOFT_INK, Pen
from pcu_core.export.pdf.sheets import MARGIN, MM, SLIDE, Printing, Sheet, plan_sheets
from pcu_core.export.pdf.tracks import Note, PrintedTracks
from pcu_core.export.wording import PRODUCT, ROLES, how_made, net_pay_sentence
from pcu_core.plots.panels import prediction_panel
from pcu_core.plots.track_layout import CROSSOVER, NO_DATA, Panel
from pcu_core.study.intervals import STATUS
from pcu_core.study.project import Project
from pcu_core.study.result import WellResult

RULER_MM = 50
_EMBEDDING_FONTS = Lock()  # all documents read a font through one cursor, and the app serves each browser on a thread
rl_config.useA85 = False  # ASCII streams are a quarter larger, and slow to encode


def log_pdf(project: Project, name: str, printing: Printing | None = None) -> bytes:
    """The tracks of the Prediction page. Every sheet has the title and track headers, so it can be read alone."""
    result, printing = project.results[name], printing or Printing()
    panel, sheets = prediction_panel(project, name), plan_sheets(result, printing)
    content = io.BytesIO()
    pen = Pen(Canvas(content, initialFontName=font(False)))
    pen.canvas.setTitle(f"{name}: pay log")
    pen.canvas.setAuthor("")
    pen.canvas.setSubject(project.name)
    pen.canvas.setCreator(PRODUCT)
    pen.canvas.setViewerPreference("PrintScaling", "None")  # else "fit to page" spoils the scale
    tracks = PrintedTracks(pen, panel, sheets, _notes(panel, result))
    facts = f"{ROLES[result.role]}. {net_pay_sentence(result)}"
    for number, sheet in enumerate(sheets, 1):
        pen.canvas.setPageSize((sheet.width, sheet.height))
        pen.canvas.setLineJoin(1)
        _title(pen, sheet, project, result, facts)
        tracks.draw(sheet)
        _footer(pen, sheet, result, f"{date.today():%d %b %Y} · Sheet {number} of {len(sheets)}")
        if printing.paper != SLIDE:
            _ruler(pen, sheet)
        pen.canvas.showPage()
    with _EMBEDDING_FONTS:
        pen.canvas.save()
    return content.getvalue()


def _notes(panel: Panel, result: WellResult) -> list[Note]:
    """Tops, what the screen shows on hovering over a mark, and the reviewer's comments that still stand."""
    tops = [(zone.top, f"Top {zone.name}, {zone.top:.1f}") for zone in panel.zones]
    marks = [
        (float(top + base) / 2, f"{blocks.name}: {caption}")
        for track in panel.tracks
        for blocks in track.blocks
        for top, base, caption in zip(blocks.tops, blocks.bases, blocks.captions, strict=False)
        if caption
    ]
    comments = [
        ((edit.top + edit.base) / 2, f"{STATUS[edit.action].capitalize()}: {edit.comment}")
        for number, edit in enumerate(result.edits)
        if edit.comment and number in result.standing_edit
    ]
    return tops + marks + comments


def _title(pen: Pen, sheet: Sheet, project: Project, result: WellResult, facts: str) -> None:
    well, right, y = result.well, sheet.width - MARGIN, sheet.height - MARGIN
    room = right - MARGIN - 45 * MM
    pen.write(well.name, MARGIN, y - 13, 16, bold=True, room=room)
    pen.write(f"1:{sheet.scale}", right, y - 13, 16, bold=True, anchor=1)
    about = [project.name, f"UWI {well.uwi}" * bool(well.uwi), f"Target: {project.setup.target.describe()}"]
    pen.write(" · ".join(filter(None, about)), MARGIN, y - 26, 8, SOFT_INK, room=room)
    pen.write(f"{sheet.top:.10g}–{sheet.base:.10g} {well.depth_unit} MD", right, y - 26, 8, SOFT_INK, anchor=1)
    pen.write(facts, MARGIN, y - 38, 7.5, room=right - MARGIN)


def _footer(pen: Pen, sheet: Sheet, result: WellResult, page: str) -> None:
    x, y = MARGIN, MARGIN + 11
    for colour, meaning in ((CROSSOVER, "Density–neutron crossover"), (NO_DATA, "No answer, or unlabelled")):
        pen.box(x, x + 9, y - 0.5, y + 5.5, colour)
        x += 22 + pen.write(meaning, x + 12, y, 6, SOFT_INK)
    taken = pen.write(page, sheet.width - MARGIN, MARGIN, 6, SOFT_INK, anchor=1)
    made = f"{PRODUCT} · {how_made(result)}"
    pen.write(made, MARGIN, MARGIN, 6, SOFT_INK, room=sheet.width - 2 * MARGIN - taken - 10)


def _ruler(pen: Pen, sheet: Sheet) -> None:
    """Shows whether a printer has shrunk the page."""
    right, y = sheet.width - MARGIN, MARGIN + 11
    left = right - RULER_MM * MM
    pen.line((left, right), (y, y), INK, 0.5)
    for millimetres in range(0, RULER_MM + 1, 10):
        pen.line((left + millimetres * MM,) * 2, (y, y + 4), INK, 0.5)
    pen.write(f"{RULER_MM} mm when printed at actual size", left - 5, y, 6, SOFT_INK, anchor=1)
