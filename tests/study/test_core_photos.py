import struct
import zlib

import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.study.core_photos import read_photo
from pcu_core.study.field import Field
from pcu_core.study.project import Project
from pcu_core.study.storage import load_project, project_bytes
from tests.photographs import image_bytes, strip
from tests.planted import planted_field

STRIP = strip(np.arange(20) < 5)


def photographed(pixels=STRIP, ranges=((1049.75, 1059.75),)):
    field = Field().adding(planted_field())
    return field.with_photos(read_photo("core.png", image_bytes(pixels), field.wells[0], *each) for each in ranges)


@pytest.mark.parametrize("pixels", [STRIP, STRIP.transpose(1, 0, 2)], ids=["standing", "lying"])
def test_colours_land_at_their_depths(pixels):
    field = photographed(pixels)
    red = field.well("W-1").values("CORE_RED")
    assert red[100:120].tolist() == [120] * 5 + [200] * 15 and np.isfinite(red).sum() == 20
    assert "CORE_GREY" in field.curve_names and not field.well("W-2").has("CORE_RED")


def test_a_sample_that_two_strips_share_gets_their_mean_and_contrast():
    well = photographed(ranges=[(1040, 1050), (1050, 1060)]).well("W-1")
    assert well.values("CORE_BLUE")[100] == 110
    assert well.values("CORE_CONTRAST")[[99, 100]] == pytest.approx([0, (200 - 79.25) / 2], abs=0.01)


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    assert photographed(np.full((80, 30), 100 * 257, np.uint16)).well("W-1").values("CORE_GREY")[105] == 100


def test_a_photograph_follows_its_well_and_is_saved():
    field = photographed().with_mapping("W-1", "DTC", None).matched(["New", "W-2", "W-3"])
    opened = load_project(("saved.pcu", project_bytes(Project(field=field)))).field
    assert [photo.well for photo in opened.photos] == ["New"] and opened.well("New").values("CORE_RED")[100] == 120
    bare = opened.with_photos([])
    assert not bare.well("New").has("CORE_RED") and not bare.well("New").has("DTC")
    assert bare.well("W-2") is opened.well("W-2") and opened.without(["New"]).photos == ()


def claiming(width, height):
    """A PNG whose header promises more pixels than it holds, so that decoding it would be reported as damage."""
    content = image_bytes(STRIP)
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "top", "base", "cause"),
    [
        (claiming(1000, 160_000), 1050, 1060, "150 megapixels"),
        (claiming(100_000, 100_000), 1050, 1060, "150 megapixels"),
        (image_bytes(STRIP)[:70], 1050, 1060, "damaged"),
        (b"~Version", 1050, 1060, "not a JPEG"),
        (image_bytes(STRIP), 1060, 1050, "shallower"),
        (image_bytes(STRIP), 3400, 3410, "outside the logs"),
    ],
    ids=range(6),
)
def test_refusals_name_the_file_and_cause(content, top, base, cause):
    with pytest.raises(InputError, match=rf"core\.png: .*{cause}"):
        read_photo("core.png", content, planted_field()[0], top, base)
