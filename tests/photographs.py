"""Synthetic core photographs."""

import io

import numpy as np
from PIL import Image

BROWN, GREY = (120, 70, 20), (200, 200, 200)


def image_bytes(pixels, kind="PNG"):
    content = io.BytesIO()
    Image.fromarray(pixels).save(content, kind)
    return content.getvalue()


def strip(stained, rows_a_sample=4):
    """Brown where ``stained``, from the top down, and grey elsewhere."""
    colours = np.where(np.repeat(stained, rows_a_sample)[:, None], BROWN, GREY).astype(np.uint8)
    return np.repeat(colours[:, None], 30, axis=1)
