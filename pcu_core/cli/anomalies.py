"""`pcu anomalies`: score every sample, and flag the most unusual."""

from argparse import Namespace
from dataclasses import replace

from pcu_core.cli.inputs import read_field, read_project
from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.export.companions import anomaly_files
from pcu_core.export.delivery_folder import write_folder
from pcu_core.export.tables import csv_bytes
from pcu_core.study.anomalies.search import Search, anomaly_settings, cluster_rows, rock_of
from pcu_core.study.project import Project
from pcu_core.study.setup import Setup


def run(arguments: Namespace) -> int:
    if arguments.steps < 1:
        raise InputError("The ensemble needs at least one step. Give --steps 1 or more.")
    project = _project(arguments)
    usual = anomaly_settings(project)
    curves = arguments.curves or usual.curves
    options = {"method": arguments.detector, "share": arguments.share, "steps": arguments.steps}
    settings = replace(usual, curves=curves, depth_context=not arguments.no_depth_context, **options)
    rock = rock_of(project, settings)
    if arguments.clusters:
        settings = replace(settings, clusters=rock.filter([number - 1 for number in arguments.clusters]))
    search, wells = Search.of(project, settings), project.field.placed
    tell(f"Fitted on {', '.join(curves)} in {', '.join(well.name for well in rock.rows)}.")
    for well in wells:
        tell("{WELL}: {FLAGGED:,} of {SCORED:,} scored samples are flagged.".format(**search.well_row(well)))
    tell(search.cost())
    files = {**anomaly_files(search, wells), "anomaly clusters.csv": lambda: csv_bytes(cluster_rows(project, rock))}
    tell(f"Wrote {len(list(write_folder(arguments.out, files)))} files to {arguments.out}.")
    return 0


def _project(arguments: Namespace) -> Project:
    if arguments.target or arguments.intervals or arguments.cutoffs:
        project = read_project(arguments)
        _ = project.samples  # refuses a target that labels nothing, which would otherwise pass for no target
        return project
    field = read_field(arguments)
    blind = tuple(field.well(name).name for name in arguments.blind)
    return Project(field=field, setup=Setup(blind=blind), seed=arguments.seed)
