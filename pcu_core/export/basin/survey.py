"""A first look at a basin's files: which wells each holds, so that a well's files can be read together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pcu_core.errors import InputError
from pcu_core.wells.names import well_key
from pcu_core.wells.reading import Refusal, read_without_curves, well_names_in
from pcu_core.wells.tables import Top

Job = tuple[Path, ...]


@dataclass
class Survey:
    names_in: dict[Path, list[str]] = field(default_factory=dict)
    tops: list[Top] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def survey_files(files: Iterable[Path], asked_for: Collection[Path]) -> Survey:
    """A file without wells is a table of tops, or cannot be read, or is a note that happens to lie in a folder."""
    survey = Survey()
    for path in files:
        try:
            if names := well_names_in(path):
                survey.names_in[path] = names
                continue
            reading = read_without_curves(path, found_in_folder=path not in asked_for)
        except Exception as error:
            survey.refusals.append(refusal_of([path.name], error))
            continue
        survey.tops += reading.tops
        survey.refusals += reading.refusals
        survey.notes += [notice.text for notice in reading.notices]
    return survey


def refusal_of(files: list[str], error: Exception) -> Refusal:
    """Among thousands of files, even an error that nobody foresaw must cost only its own well."""
    unforeseen = f"it could not be processed ({type(error).__name__}: {error}). Check the file."
    return Refusal(", ".join(files), str(error) if isinstance(error, InputError) else unforeseen)


def group_by_well(names_in: dict[Path, list[str]]) -> list[Job]:
    """Files that share a well, directly or through a file of several wells, make one job.

    >>> jobs = group_by_well({Path("a"): ["W-1"], Path("b"): ["W-2"], Path("c"): ["w 1"]})
    >>> [[path.name for path in job] for job in jobs]
    [['a', 'c'], ['b']]
    """
    leaders: dict[str, str] = {}

    def leader_of(name: str) -> str:
        key = well_key(name)
        while leaders.setdefault(key, key) != key:
            leaders[key] = leaders[leaders[key]]
            key = leaders[key]
        return key

    for first, *others in names_in.values():
        for other in others:
            leaders[leader_of(other)] = leader_of(first)
    jobs: dict[str, list[Path]] = {}
    for path, names in names_in.items():
        jobs.setdefault(leader_of(names[0]), []).append(path)
    return [tuple(paths) for paths in jobs.values()]


def tops_by_well(tops: Iterable[Top]) -> dict[str, list[Top]]:
    """An index, so that no well searches the whole basin's table."""
    index: dict[str, list[Top]] = {}
    for top in tops:
        index.setdefault(well_key(top.well), []).append(top)
    return index
