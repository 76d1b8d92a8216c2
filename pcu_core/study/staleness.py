"""After a change to a project, decide which stages, model and predictions still hold."""

from dataclasses import replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.study.following import following_changes
from pcu_core.study.paths import Paths
from pcu_core.study.project import Project, StagesAtRisk
from pcu_core.study.samples import Samples


def settle(old: Project, new: Project, discard_stages: bool) -> Project:
    same_target = old.setup.target.source == new.setup.target.source  # refitted facies are still the same target
    new = following_changes(old, _following_renamed_wells(old, new))
    if new.paths == old.paths != Paths() and not (same_target and _same_clustered_samples(old, new)):
        if old.paths.hand_picked and not discard_stages:
            raise StagesAtRisk(
                f"This changes the training samples, so the {old.paths.hand_picked} stage(s) picked by hand "
                "would no longer apply."
            )
        new = new.replaced(paths=Paths())
    if new.seed != old.seed:
        new = new.replaced(paths=replace(new.paths, all=tuple(replace(path, trials=()) for path in new.paths.all)))
    if new.model and not _same_model(old, new):
        return new.replaced(model=None, predictions={}, review=replace(new.review, threshold=None))
    same_zones = new.field.tops == old.field.tops or not new.setup.zones
    standing = {well.name for well in new.field.wells if well in old.field.wells and same_zones}
    return new.replaced(predictions={name: each for name, each in new.predictions.items() if name in standing})


def _following_renamed_wells(old: Project, new: Project) -> Project:
    """A renamed well stays blind or a key well, and keeps its drawn labels and edits."""
    was = dict(zip(old.field.parts, old.field.belongs_to, strict=True))
    now = zip(new.field.parts, new.field.belongs_to, strict=True)
    moved = {was[part]: name for part, name in now if part in was and was[part] != name}
    renamed = {before: after for before, after in moved.items() if before not in new.field.names}
    if not moved:
        return new
    setup, review = new.setup, new.review
    drawn = tuple(replace(each, well=renamed.get(each.well, each.well)) for each in setup.target.drawn)
    edits = tuple(replace(edit, well=renamed.get(edit.well, edit.well)) for edit in review.edits)
    blind = (*setup.blind, *(after for before, after in moved.items() if before in setup.blind))
    setup = replace(
        setup,
        target=replace(setup.target, drawn=drawn),
        blind=tuple(name for name in dict.fromkeys(blind) if name in new.field.names),
        key_well=renamed.get(setup.key_well or "", setup.key_well),
    )
    if facies := new.facies:
        key_wells = tuple(renamed.get(name, name) for name in facies.settings.key_wells)
        facies = replace(facies, settings=replace(facies.settings, key_wells=key_wells))
    return new.replaced(setup=setup, review=replace(review, edits=edits), facies=facies)


def _both_samples(old: Project, new: Project) -> tuple[Samples, Samples] | None:
    try:
        return old.samples, new.samples
    except InputError:
        return None


def _equal(before: Samples, after: Samples, *arrays: str) -> bool:
    if before is after:
        return True
    same_curves = before.features.curves == after.features.curves
    return same_curves and all(np.array_equal(getattr(before, a), getattr(after, a), equal_nan=True) for a in arrays)


def _same_clustered_samples(old: Project, new: Project) -> bool:
    """Stages outlive a redrawn label, since clusters do not depend on labels."""
    both = _both_samples(old, new)
    return both is not None and _equal(both[0].complete, both[1].complete, "X")


def _same_model(old: Project, new: Project) -> bool:
    def settings(project: Project) -> tuple[object, ...]:
        stages = project.stages if project.settings.uses_stages else ()
        return project.settings, stages, project.seed, project.setup.zones, project.setup.target.partial

    both = _both_samples(old, new)
    return settings(old) == settings(new) and both is not None and _equal(*both, "X", "y", "group", "depth_m")
