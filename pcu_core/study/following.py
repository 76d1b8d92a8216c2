"""Bring the facies, a target made of them, and the anomaly mask into line with a changed project."""

from contextlib import suppress
from dataclasses import replace

from pcu_core.errors import InputError
from pcu_core.study.facies.fitting import key_wells, refitted
from pcu_core.study.project import Project
from pcu_core.study.samples import labelled_rows
from pcu_core.study.target import FaciesLabels


def following_changes(old: Project, new: Project) -> Project:
    """In this order, since the facies can be the labels, and the labels say where the detector is fitted."""
    return _with_current_mask(_with_current_target(old, _with_current_facies(old, new)))


def facies_in_use(project: Project) -> tuple[str, ...]:
    source = project.setup.target.source
    return source.classes if isinstance(source, FaciesLabels) else ()


def _with_current_facies(old: Project, new: Project) -> Project:
    facies = new.facies
    if facies is None or (facies, new.field.wells, new.setup.blind) == (old.facies, old.field.wells, old.setup.blind):
        return new
    wells, in_use = key_wells(new.field, new.setup.blind, facies.settings), facies_in_use(new)
    return new.replaced(facies=new.memo.get("facies", (facies, wells, in_use), lambda: refitted(facies, wells, in_use)))


def _with_current_target(old: Project, new: Project) -> Project:
    target, facies = new.setup.target, new.facies
    if not isinstance(source := target.source, FaciesLabels):
        return new
    classes = source.classes
    if facies and old.facies and facies.model is old.facies.model:
        pairs = list(zip(old.facies.names, facies.names, strict=True))
        renamed = {before: after for before, after in pairs if before not in facies.names}
        classes = tuple(dict.fromkeys(renamed.get(name, name) for name in classes))
    now = FaciesLabels.of(facies, classes) if facies else None
    return new if now == source else new.replaced(setup=replace(new.setup, target=replace(target, source=now)))


def _with_current_mask(new: Project) -> Project:
    if (mask := new.setup.left_out) is None:
        return new
    inputs = (new.field.wells, new.field.tops, new.setup)
    with suppress(InputError):  # the samples then say what is wrong, and the mask waits until it is put right
        now = new.memo.get("mask", inputs, lambda: mask.refitted(labelled_rows(new.field, new.setup, new.labels)))
        return new if now is mask else new.replaced(setup=replace(new.setup, left_out=now))
    return new
