"""A core photograph: a strip of image between two depths, kept as a small picture and as colour by depth."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.errors import InputError
from pcu_core.limits import MAX_FILE_BYTES, MAX_IMAGE_PIXELS, MEGABYTE
from pcu_core.study.beds import sample_edges
from pcu_core.wells.units import DepthUnit, depth_factor
from pcu_core.wells.well import Curve, Well

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")
WIDTH, MOST_ROWS = 100, 4000
RIM = 10  # pixels on each side, where the tray and its shadow lie
LUMA = (0.299, 0.587, 0.114)
COLOUR_CURVES = {
    "CORE_RED": "Mean red of the core photograph, 0 to 255",
    "CORE_GREEN": "Mean green of the core photograph, 0 to 255",
    "CORE_BLUE": "Mean blue of the core photograph, 0 to 255",
    "CORE_GREY": "Mean brightness of the core photograph, 0 to 255",
    "CORE_CONTRAST": "Standard deviation of the core photograph's brightness",
}


@dataclass(frozen=True, eq=False)
class CorePhoto:
    """``colours`` has a row for each row of pixels, from the top: mean red, green, blue, grey and squared grey."""

    well: str
    file: str
    top: float
    base: float
    unit: DepthUnit | None
    jpeg: Ints
    colours: Floats

    def depths_in(self, well: Well) -> tuple[float, float]:
        factor = depth_factor(self.unit, well.depth_unit)
        return self.top * factor, self.base * factor


def read_photo(file: str, content: bytes, well: Well, top: float, base: float) -> CorePhoto:
    """Depths are in the well's unit. A strip that is wider than it is tall has its top on the left."""
    if not (math.isfinite(top) and math.isfinite(base) and top < base):
        raise InputError(f"{file}: its top ({top:g}) must be shallower than its base ({base:g}). Check the depths.")
    if base <= well.depth[0] or top >= well.depth[-1]:
        raise InputError(
            f"{file}: {top:g} to {base:g} lies outside the logs of {well.name}, which run from {well.depth[0]:g} to "
            f"{well.depth[-1]:g} {well.depth_unit}. Check the well and the depth unit."
        )
    strip, jpeg = _strip(file, content), io.BytesIO()
    strip.save(jpeg, "JPEG", quality=80)
    pixels = np.asarray(strip, float)[:, RIM:-RIM]
    grey = pixels @ LUMA
    colours = np.column_stack([pixels.mean(axis=1), grey.mean(axis=1), (grey**2).mean(axis=1)])
    return CorePhoto(well.name, file, top, base, well.depth_unit, np.frombuffer(jpeg.getvalue(), np.uint8), colours)


def _strip(file: str, content: bytes) -> Image:
    from PIL import Image

    too_large = InputError(
        f"{file}: is past the limit of {MAX_IMAGE_PIXELS // 1_000_000} megapixels or "
        f"{MAX_FILE_BYTES // MEGABYTE:,} MB. Scale it down, or cut it into several strips."
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=FORMATS)  # reads the header alone
            if len(content) <= MAX_FILE_BYTES and image.width * image.height <= MAX_IMAGE_PIXELS:
                return _upright(image)
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"{file}: is damaged, or is not a {', '.join(FORMATS)} image. Export it again.") from error
    raise too_large


def _upright(image: Image) -> Image:
    from PIL import ImageOps
    from PIL.Image import Resampling, Transpose, fromarray

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):  # conversion would clip it to white
        image = fromarray((np.asarray(image) >> 8).astype(np.uint8))
    lying, rows = image.width > image.height, min(max(image.size), MOST_ROWS)
    small = image.convert("RGB").resize((rows, WIDTH) if lying else (WIDTH, rows), Resampling.BOX)
    return small.transpose(Transpose.ROTATE_270) if lying else small


def with_colour_curves(well: Well, photos: Sequence[CorePhoto]) -> Well:
    """Each sample gets the mean colour of the core that it stands for, if at least half of that is photographed."""
    if not photos:
        return well
    tops, bases = sample_edges(well.depth)
    totals = np.zeros((len(well.depth), 6))
    for photo in photos:
        edges = np.linspace(*photo.depths_in(well), len(photo.colours) + 1)
        near = slice(np.searchsorted(bases, edges[0]), np.searchsorted(tops, edges[-1]))
        for column, values in enumerate([np.ones(len(photo.colours)), *photo.colours.T]):
            running = np.append(0, np.cumsum(values * np.diff(edges)))
            totals[near, column] += np.interp(bases[near], edges, running) - np.interp(tops[near], edges, running)
    covered = np.where(totals[:, 0] >= (bases - tops) / 2, totals[:, 0], np.nan)
    red, green, blue, grey, squared = totals[:, 1:].T / covered
    columns = red, green, blue, grey, np.sqrt(np.maximum(squared - grey**2, 0))
    made = (Curve(name, "", x.round(2), about) for (name, about), x in zip(COLOUR_CURVES.items(), columns, strict=True))
    return replace(well, curves=(*(each for each in well.curves if each.name.upper() not in COLOUR_CURVES), *made))
