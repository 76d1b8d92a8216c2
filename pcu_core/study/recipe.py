"""How a project's result was made, in a form that people can read."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from pcu_core.learn.stages import NOISE, Stage
from pcu_core.study.project import Project


def cluster_name(cluster: int) -> str:
    return "Noise" if cluster == NOISE else f"Cluster {cluster + 1}"


def recipe(project: Project) -> dict[str, Any]:
    """Input hashes, settings, the seed and every pick."""
    setup, model = project.setup, project.model
    return {
        "project": project.name,
        "version": version("pcu-payfinder"),
        "wells": [
            {
                "name": well.name,
                "files": [asdict(source) for source in well.sources],
                "curves": {family: mapping.curve for family, mapping in well.mappings.items()},
            }
            for well in project.field.wells
        ],
        "target": setup.target.describe(),
        "only some pay is marked": setup.target.partial,
        "curves": model.features.curves if model else setup.curves,
        "blind wells": setup.blind,
        "zones": setup.zones,
        "normalised to a key well": dict.fromkeys(setup.normalised, setup.key_well),
        "bad hole left out": setup.skip_bad_hole,
        **_companions(project),
        "seed": project.seed,
        "trials": [plan.name for plan in project.plans],
        "criterion": asdict(project.criterion),
        "paths": {path.name: [_pick(stage) for stage in path.stages] for path in project.paths.all},
        "current path": project.paths.current.name,
        "model": asdict(project.settings) if model else None,
        "review": asdict(project.review),
    }


def _companions(project: Project) -> dict[str, Any]:
    """Only those that the project has."""
    made: dict[str, Any] = {}
    if mask := project.setup.left_out:
        searched = mask.settings.clusters.searched if mask.settings.clusters else ()
        made["anomalies left out"] = asdict(mask.settings) | {"clusters": [*map(cluster_name, searched)] or "all"}
    if facies := project.facies:
        made["facies"] = asdict(facies.settings) | {"names": facies.names}
    if photos := project.field.photos:
        made["core photographs"] = [f"{each.file} in {each.well}, {each.top:g} to {each.base:g}" for each in photos]
    return made


def _pick(stage: Stage) -> dict[str, Any]:
    return {
        "trial": stage.trial.name,
        "kept": [cluster_name(cluster) for cluster in stage.kept],
        "samples kept": int(stage.inside.sum()),
        "picked": "by hand" if stage.by_hand else "by Algorithm 1",
    }
