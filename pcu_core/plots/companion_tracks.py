"""Tracks that the companion methods add to every log display: left-out anomalies, facies and core photographs."""

import numpy as np

from pcu_core.plots.style import MUTED, SERIES
from pcu_core.plots.track_layout import FLAG_WIDTH, Blocks, Picture, Track, class_track
from pcu_core.study.beds import sample_edges
from pcu_core.study.facies.model import Facies
from pcu_core.study.project import Project
from pcu_core.wells.well import Well

ANOMALY = "#D98A00"
FACIES_COLOURS = (*SERIES, "#332288", "#F0A3C4", "#117733", "#B5E48C", "#5C5C5C", "#FFD166", "#99DDFF", "#663300")


def facies_colour(facies: Facies, name: str) -> str:
    """That of its first cluster, so that naming and merging leave the other colours alone."""
    return FACIES_COLOURS[facies.names.index(name) % len(FACIES_COLOURS)]


def companion_tracks(project: Project, well: Well) -> list[Track]:
    return [*_left_out(project, well), *_facies(project.facies, well), *_photos(project, well)]


def _left_out(project: Project, well: Well) -> list[Track]:
    mask = project.setup.left_out
    if mask is None or well.name not in mask.flagged or project.role(well.name) != "training":
        return []
    inside = np.isin(np.arange(len(well.depth)), mask.flagged[well.name])
    blocks = Blocks.where("Left out", ANOMALY, sample_edges(well.depth), inside)
    return [Track("Left out", blocks=(blocks,), width=FLAG_WIDTH)]


def _facies(facies: Facies | None, well: Well) -> list[Track]:
    if facies is None or facies.problem:
        return []
    rarest_last = sorted(enumerate(facies.classes), key=lambda each: -facies.share(each[1]))  # and so drawn on top
    names = {code: (name, facies_colour(facies, name)) for code, name in rarest_last}
    return [class_track("Facies", well, facies.codes(well), names)]


def _photos(project: Project, well: Well) -> list[Track]:
    """The blocks beneath show where the core is when it is thinner than a pixel, and on paper."""
    own = sorted((photo for photo in project.field.photos if photo.well == well.name), key=lambda photo: photo.top)
    if not own:
        return []
    pictures = tuple(Picture(photo.jpeg, *photo.depths_in(well)) for photo in own)
    cored = Blocks("Core photo", MUTED, *np.array([(each.top, each.base) for each in pictures]).T)
    return [Track("Core photo", blocks=(cored,), width=0.5, pictures=pictures)]
