"""The printed log, measured on pages that another program has rendered."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfbase.ttfonts import TTFontFile

from pcu_core import Project
from pcu_core.errors import InputError
from pcu_core.export.pdf.document import log_pdf
from pcu_core.export.pdf.sheets import SLIDE, STRIP, Printing, plan_sheets
from pcu_core.plots.style import ANSWER, PAY
from pcu_core.plots.track_layout import CROSSOVER, STANDARD_TRACKS
from pcu_core.study.core_photos import read_photo
from tests.planted import planted_well
from tests.reported import AWKWARD, named_project, reviewed_project

PIXELS_A_MM = 8


def pages(project, name, *printing, **more):
    return pypdfium2.PdfDocument(log_pdf(project, name, Printing(*printing, **more)))


def text_of(page):
    return page.get_textpage().get_text_bounded()


def inked(page, colour, tolerance=6):
    pixels = page.render(scale=PIXELS_A_MM * 25.4 / 72, rev_byteorder=True).to_numpy()[:, :, :3]
    return np.all(
        [abs(pixels[:, :, n].astype(np.int16) - v) < tolerance for n, v in enumerate(bytes.fromhex(colour[1:]))], 0
    )


def spans_mm(rows):
    return np.flatnonzero(np.diff(np.pad(rows, 1))).reshape(-1, 2) / PIXELS_A_MM


def blocks_mm(page, colour):
    """Top and base of each block of a colour, from the top of the page. Text is too thin to count."""
    ink = inked(page, colour)
    solid = np.all([np.roll(ink, shift, axis=1) for shift in range(0, 2 * PIXELS_A_MM)], axis=0)
    return [span for span in spans_mm(solid.any(axis=1)) if span[1] - span[0] > 1]


@pytest.mark.parametrize(
    ("well", "colour", "scale"),
    [("W-1", PAY, 200), ("W-1", PAY, 500), ("W-1", PAY, 1000), ("W-3", ANSWER, 240), ("W-3", ANSWER, 600)],
)
def test_planted_beds_measure_true_on_the_page(well, colour, scale):
    [strip] = pages(reviewed_project(), well, scale, STRIP)
    upper, lower = blocks_mm(strip, colour)
    assert upper[1] - upper[0] == pytest.approx(10_000 / scale, abs=0.3)
    assert lower[0] - upper[0] == pytest.approx(165_000 / scale, abs=0.3)


@pytest.mark.parametrize(("paper", "size"), [("A4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_each_page_has_its_headers_and_no_pay_is_lost_at_a_page_break(paper, size):
    document = pages(reviewed_project(), "W-1", 200, paper, (1035, 1250))
    for page in document:
        assert page.get_size() == pytest.approx(size, abs=0.1)
        assert all(words in text_of(page) for words in ("W-1", "1:200", "GR (gAPI)", "2000", "Predicted", "MD (m)"))
    blocks = [block for page in document for block in blocks_mm(page, PAY)]
    assert len(blocks) > 2
    assert sum(base - top for top, base in blocks) == pytest.approx(16_000 / 200, abs=1.5)


def test_a_depth_label_stands_level_with_its_depth():
    [page] = pages(reviewed_project(), "W-1", 500, window=(1050, 1100))
    letters = page.get_textpage()
    first, _ = letters.search("1070").get_next()
    _, lower, _, upper = letters.get_charbox(first)
    label_mm = (page.get_height() - (lower + upper) / 2) * 25.4 / 72
    assert blocks_mm(page, PAY)[0][0] - label_mm == pytest.approx(4750 / 500, abs=0.3)


def test_a_curve_breaks_at_nulls_and_at_a_gap_in_depth():
    well = planted_well("W-1")
    kept = (well.depth < 1120) | (well.depth > 1130)
    curves = [replace(c, values=np.where(abs(well.depth - 1105) < 5, np.nan, c.values)[kept]) for c in well.curves]
    project = Project.from_wells([replace(well, depth=well.depth[kept], curves=tuple(curves))], "PAY").predict("paper")
    [page] = pages(project, "W-1", 500, window=(1090, 1140))
    drawn = spans_mm(inked(page, STANDARD_TRACKS[0]["GR"][2], tolerance=45)[45 * PIXELS_A_MM :].any(axis=1))
    assert [below[0] - above[1] for above, below in pairwise(drawn)] == pytest.approx([20, 22], abs=0.6)


def test_only_a_crossover_is_filled():
    well = planted_well("W-1")
    neutron = np.where(abs(well.depth - 1120) < 5, 0.0, 0.45)
    curves = [replace(c, values=neutron) if c.name == "NPHI" else c for c in well.curves]
    curves = [replace(c, values=2.3 + neutron / 100) if c.name == "RHOB" else c for c in curves]
    project = Project.from_wells([replace(well, curves=tuple(curves))], "PAY").predict("paper")
    [page] = pages(project, "W-1", 500, window=(1090, 1140))
    filled = spans_mm(inked(page, CROSSOVER)[: 200 * PIXELS_A_MM].any(axis=1))
    assert filled[-1][1] - filled[0][0] == pytest.approx(20, abs=1)


def with_photo(**changes):
    """From 1075 to 1085 m of W-1, red above blue."""
    image, saved, project = Image.new("RGB", (40, 400), "#0000FF"), io.BytesIO(), reviewed_project()
    image.paste("#FF0000", (0, 0, 40, 100))
    image.save(saved, "PNG")
    photo = read_photo("core.png", saved.getvalue(), project.field.well("W-1"), 1075, 1085)
    return project.change(field=project.field.with_photos([replace(photo, **changes)])).predict("paper")


def test_a_core_photograph_stands_upright_at_its_depths():
    [page] = pages(with_photo(), "W-1", 200, window=(1070, 1090))
    [red], [blue] = (spans_mm(inked(page, colour, 40).sum(axis=1) > 30) for colour in ("#FF0000", "#0000FF"))
    assert [*red, blue[1]] - blocks_mm(page, PAY)[0][0] == pytest.approx([1.25, 13.75, 51.25], abs=0.4)


def test_a_damaged_photograph_leaves_its_track_plain():
    [page] = pages(with_photo(jpeg=np.zeros(50, np.uint8)), "W-1", 200, window=(1070, 1090))
    assert "Core photo" in text_of(page)
    assert not inked(page, "#0000FF", 40).any()


def test_logs_printed_at_once_take_turns_at_the_font(monkeypatch):
    inside, crowds, make_subset = [], [], TTFontFile.makeSubset

    def slowly(font, letters):
        inside.append(font)
        time.sleep(0.05)
        crowds.append(len(inside))
        return make_subset(inside.pop(), letters)

    monkeypatch.setattr(TTFontFile, "makeSubset", slowly)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(log_pdf, [reviewed_project()] * 3, ["W-1"] * 3))
    assert set(crowds) == {1}


def test_the_default_is_the_pay_at_the_units_usual_scale():
    for name, scale, metre in (("W-1", 500, 1), ("W-3", 600, 1 / 0.3048)):
        sheets = plan_sheets(reviewed_project().results[name], Printing())
        assert sheets[0].scale == scale
        assert 1050 < sheets[0].top / metre < 1074 < 1246 < sheets[-1].base / metre < 1270
        assert all(above.base == below.top for above, below in pairwise(sheets))


def test_a_strip_is_cut_where_viewers_would_refuse_it_and_a_slide_is_one_page():
    strips = pages(reviewed_project(), "W-1", 20, STRIP)
    assert len(strips) == 2
    assert 14_000 < strips[0].get_height() <= 14_400
    [slide] = pages(reviewed_project(), "W-1", paper=SLIDE)
    upper, lower = blocks_mm(slide, PAY)
    scale = plan_sheets(reviewed_project().results["W-1"], Printing(paper=SLIDE))[0].scale
    assert f"1:{scale}" in text_of(slide)
    assert lower[0] - upper[0] == pytest.approx(165_000 / scale, abs=0.3)


def test_tops_and_review_comments_are_printed():
    text = " ".join(" ".join(map(text_of, pages(reviewed_project(), "W-2"))).split())
    assert "Top Lower, 1200.0" in text
    assert "Rejected: Tested water" in text
    assert "10.0 m after review" in text


def test_awkward_and_non_latin_names_stay_text():
    for names in (AWKWARD, ("ВЫДУМКА-3", "BLÅMÅKE-2")):
        for name in names:
            # A letter that the font lacks does not read back.
            assert text_of(pages(named_project(*names), name)[0]).startswith(name)


def test_only_a_chinese_name_asks_the_viewer_for_a_font():
    assert b"/STSong-Light" in log_pdf(named_project("苏77-1"), "苏77-1")
    assert b"/STSong-Light" not in log_pdf(reviewed_project(), "W-1")


@pytest.mark.parametrize(
    ("printing", "cause"),
    [
        ({"scale": 0}, "scale from 10"),
        ({"paper": "A9"}, "no paper named A9"),
        ({"window": (1100, 1100)}, "not above base"),
        ({"window": (10, 20)}, "is logged from 999.8 to 1299.8"),
    ],
)
def test_a_refusal_names_its_cause(printing, cause):
    with pytest.raises(InputError, match=cause):
        pages(reviewed_project(), "W-1", **printing)
