"""After a change to a project, decide which stages, model and predictions still hold."""

from dataclasses import replace

import numpy as np

from pcu_core.errors import InputError
from pcu_core.plurals import counted
from pcu_core.study.following import following_changes
from pcu_core.study.model import describe
from pcu_core.study.paths import Paths
from pcu_core.study.project import Project, StagesAtRisk
from pcu_core.study.renaming import following_corrected_units, following_renamed_wells
from pcu_core.study.samples import Samples


def settle(old: Project, new: Project, discard_stages: bool) -> Project:
    same_target = old.setup.target.source == new.setup.target.source  # refitted facies are still the same target
    new = following_changes(old, following_corrected_units(old, following_renamed_wells(old, new)))
    if new.paths == old.paths != Paths() and not (same_target and _same_clustered_samples(old, new)):
        if old.paths.hand_picked and not discard_stages:
            raise StagesAtRisk(
                f"This changes the training samples, so the {counted(old.paths.hand_picked, 'stage')} picked by hand "
                "would no longer apply."
                + " The predictions, and any threshold that you set, go with them." * bool(old.model)
                + " Your edits of intervals stay." * bool(old.review.edits)
            )
        new = new.replaced(paths=Paths())
    if new.paths == old.paths and _picks_differ(old, new):
        new = new.replaced(paths=new.paths.back_to_hand_picked())
    if new.seed != old.seed:
        new = new.replaced(paths=replace(new.paths, all=tuple(replace(path, trials=()) for path in new.paths.all)))
    if new.model and not _same_model(old, new):
        return new.replaced(model=None, predictions={}, review=replace(new.review, threshold=None))
    if new.model and (about := describe(new.settings, new.setup)) != describe(old.settings, old.setup):
        new = new.replaced(model=replace(new.model, about=about))
    same_zones = new.field.tops == old.field.tops or not new.setup.zones
    standing = {well.name for well in new.field.wells if well in old.field.wells and same_zones}
    return new.replaced(predictions={name: each for name, each in new.predictions.items() if name in standing})


def _picks_differ(old: Project, new: Project) -> bool:
    """Whether Algorithm 1 might now pick other clusters."""
    both = _both_samples(old, new) if new.paths != Paths() else None
    same_labels = both is None or np.array_equal(both[0].complete.y, both[1].complete.y)
    return (old.seed, old.criterion) != (new.seed, new.criterion) or not same_labels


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
