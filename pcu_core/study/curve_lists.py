"""A field's curves, in the order in which to offer them."""

import re
from collections import Counter

from pcu_core.study.project import Project
from pcu_core.study.target import class_counts
from pcu_core.wells.families import FAMILIES

Classes = dict[float | str, int]
LITHOLOGY = re.compile(r"LITH|FACIES|ROCK")


def by_importance(project: Project) -> list[str]:
    """The standard families, then the target's curves, then those that most wells have."""
    field, target = project.field, [name.upper() for name in project.setup.target.curves]
    wells_with = Counter(name.upper() for well in field.wells for name in well.curve_names)
    return sorted(field.curve_names, key=lambda name: (name not in FAMILIES, name not in target, -wells_with[name]))


def coded_curves(project: Project) -> dict[str, Classes]:
    """Those that hold text or whole numbers, with the samples of each class. Flags come first."""
    wells = project.field.wells

    def find() -> dict[str, Classes]:
        names = dict.fromkeys(["PAY", *(curve.name.upper() for well in wells for curve in well.curves)])
        counted = [(name, class_counts(wells, name)) for name in names]
        coded = [(name, counts) for name, counts in counted if counts and all(map(_is_code, counts))]
        return dict(sorted(coded, key=lambda each: (not set(each[1]) <= {0, 1}, not LITHOLOGY.search(each[0]))))

    return project.memo.get("coded curves", (wells,), find)


def lithology_curves(project: Project) -> list[str]:
    """The coded curves that have several classes, the likeliest first."""
    coded = [name for name, counts in coded_curves(project).items() if len(counts) > 1]
    return sorted(coded, key=lambda name: ("LITHOLOGY" not in name, not LITHOLOGY.search(name)))


def _is_code(value: float | str) -> bool:
    return isinstance(value, str) or float(value).is_integer()
