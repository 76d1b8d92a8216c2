"""`pcu predict`: flag pay in one well or a whole basin."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.export.basin.folder import BasinFolder, is_earlier_export
from pcu_core.export.basin.screening import Screened, Screening
from pcu_core.export.basin.survey import Job, group_by_well, survey_files, tops_by_well
from pcu_core.export.basin.workers import on_cluster, on_cores
from pcu_core.export.names import one_line
from pcu_core.limits import MEGABYTE
from pcu_core.study.storage import load_model
from pcu_core.wells.reading import Refusal, list_files
from pcu_core.wells.tables import read_tops

T = TypeVar("T")
# Below this much input for each, starting workers takes longer than they save.
BYTES_PER_WORKER = 20 * MEGABYTE


def run(arguments: Namespace) -> int:
    model, review = load_model(arguments.model)
    review = review if arguments.threshold is None else replace(review, threshold=arguments.threshold)
    files = _input_files(arguments)
    survey = survey_files(_progress(files, "Listing wells", "file"), {path.absolute() for path in arguments.files})
    for note in survey.notes:
        tell(note)
    if not survey.names_in:
        reasons = [one_line(str(refusal)) for refusal in survey.refusals]
        raise InputError("\n".join(reasons) or "No logs were found. Give LAS, DLIS, CSV or Excel logs.")
    screening = Screening(
        model,
        review,
        arguments.min_thickness,
        arguments.bridge,
        tops_by_well(read_tops(arguments.tops) if arguments.tops else survey.tops),
        arguments.with_logs,
        arguments.assume_depth_unit,
    )
    inputs = [arguments.model, *files, *filter(None, [arguments.tops])]
    folder = BasinFolder(arguments.out, inputs, chain.from_iterable(survey.names_in.values()))
    counts: Counter[str] = Counter()
    outcomes = chain(survey.refusals, _screened(screening, group_by_well(survey.names_in), arguments))
    folder.write(_reported(outcomes, counts), model.features.curves)
    tell(f"Wrote {arguments.out}: {', '.join(f'{count} {kind}' for kind, count in sorted(counts.items()))}.")
    return 1 if counts["refused"] or not counts["predicted"] else 0


def _input_files(arguments: Namespace) -> list[Path]:
    """Each file once. When the output lies in an input folder, what an earlier run wrote there is no input."""
    out, named = arguments.out.resolve(), set(arguments.files)
    files = {path.resolve(): path for path in list_files(arguments.files)}
    return [
        path.absolute()
        for real, path in files.items()
        if path in named or real.parent != out or not is_earlier_export(path)
    ]


def _screened(screening: Screening, jobs: list[Job], arguments: Namespace) -> Iterator[Screened | Refusal]:
    if arguments.scheduler:
        done = on_cluster(screening, jobs, arguments.scheduler)
    else:
        done = on_cores(screening, jobs, min(len(jobs), arguments.jobs or _useful_workers(jobs)))
    return chain.from_iterable(_progress(done, "Predicting", "well", len(jobs)))


def _useful_workers(jobs: list[Job]) -> int:
    shares = sum(path.stat().st_size for job in jobs for path in job) // BYTES_PER_WORKER
    if shares < 2:
        return 1
    from joblib import cpu_count  # Unlike os.cpu_count, it knows a container's quota.

    return min(shares, cpu_count())


def _reported(outcomes: Iterable[Screened | Refusal], counts: Counter[str]) -> Iterator[Screened | Refusal]:
    for outcome in outcomes:
        if isinstance(outcome, Refusal):
            counts["refused"] += 1
            tell(str(outcome))
        else:
            counts["predicted" if outcome.judged else "not judged"] += 1
            for warning in outcome.warnings:
                tell(f"{outcome.name}: {warning}")
        yield outcome


def _progress(items: Iterable[T], title: str, unit: str, total: int | None = None) -> Iterable[T]:
    """In a log file, each update stays as a line of its own, so there are few."""
    for_logs = {} if sys.stderr.isatty() else {"mininterval": 2, "bar_format": "{l_bar}{bar}{r_bar}\n"}
    return tqdm(items, title, total, unit=unit, delay=0.5, **for_logs)
