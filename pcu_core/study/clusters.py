"""Clusters, stages and paths as tables, in physical units."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcu_core.arrays import Mask
from pcu_core.learn.stages import Stage, Trial, rows_kept, score_clusters
from pcu_core.study.project import Project
from pcu_core.study.recipe import cluster_name
from pcu_core.study.samples import Samples
from pcu_core.study.scores import score_flags

MOST_CLUSTERS_LISTED = 40


def cluster_rows(project: Project, trial: Trial) -> list[dict[str, Any]]:
    """An open trial's clusters, most pay first. ``cluster`` is the number to give :meth:`Project.keep`."""
    kept, suggestion = project.kept, project.suggestion()
    scores = score_clusters(trial, kept.y, int(project.samples.complete.y.sum()), project.criterion)
    return [
        {
            "cluster": score.cluster,
            "Cluster": cluster_name(score.cluster),
            "Suggested": bool(suggestion and suggestion.trial is trial and score.cluster in suggestion.kept),
            "Samples": score.samples,
            "Pay": score.pay,
            "Inclusion": score.inclusion,
            "Of all pay": score.inclusion_of_all,
            "Removed": score.removed,
            "Score": score.score,
            **medians(kept, trial.labels == score.cluster),
        }
        for score in sorted(scores, key=lambda score: (-score.pay, -score.samples))[:MOST_CLUSTERS_LISTED]
    ]


def medians(samples: Samples, inside: Mask) -> dict[str, float]:
    values = samples.features.physical(np.median(samples.X[inside], axis=0))
    return dict(zip(samples.features.titles, values.tolist(), strict=True))


def stage_rows(start: Samples, stages: Sequence[Stage]) -> list[dict[str, Any]]:
    rows = []
    for number, stage in enumerate(stages, 1):
        y = start.y[rows_kept(stages[:number], len(start.y))]
        rows.append(
            {
                "Stage": number,
                "Trial": stage.trial.name,
                "Kept": " + ".join(map(cluster_name, stage.kept)),
                "Picked": "by hand" if stage.by_hand else "by Algorithm 1",
                "Samples": len(y),
                "Of all pay": float(y.sum() / start.y.sum()),
                "Pay rate": float(y.mean()),
            }
        )
    return rows


def last_cluster_rows(project: Project) -> list[dict[str, Any]]:
    """P10, median and P90 of each curve in the last cluster, beside the medians of its pay and of all the rock."""
    kept, start = project.kept, project.samples.complete
    low, middle, high = kept.features.physical(np.quantile(kept.X, (0.1, 0.5, 0.9), axis=0)).tolist()
    pay = medians(kept, kept.y == 1) if kept.y.any() else {}
    rock = medians(start, start.y >= 0)
    return [
        {"Curve": curve, "P10": p10, "Median": p50, "P90": p90, "Its pay": pay.get(curve), "All rock": rock[curve]}
        for curve, p10, p50, p90 in zip(kept.features.titles, low, middle, high, strict=True)
    ]


def path_rows(project: Project) -> list[dict[str, Any]]:
    """Every path that has stages, scored as the paper would on the blind wells."""
    paths = [path for path in project.paths.all if path.stages]
    return [{"Path": path.name, **_path_row(project, path.name, path.stages)} for path in paths]


def _path_row(project: Project, name: str, stages: tuple[Stage, ...]) -> dict[str, Any]:
    def compute() -> dict[str, Any]:
        last = stage_rows(project.samples.complete, stages)[-1]
        row = {"Stages": len(stages)} | {key: last[key] for key in ("Samples", "Of all pay", "Pay rate")}
        blind = [well for well in project.field.wells if project.role(well.name) == "blind"]
        if blind:
            model = project.change(paths=project.paths.switched(name)).train("paper").model
            assert model
            predictions = [model.predict(well, project.field.tops) for well in blind]
            labels = np.concatenate([project.labels[well.name] for well in blind])
            for output, title in (("semi", "Blind F1, Semi-Guided"), ("full", "Blind F1, Fully-Guided")):
                row[title] = score_flags(labels, np.concatenate([getattr(p, output) for p in predictions])).f1
        return row

    settings = (project.settings.router, project.settings.classifier, project.seed)
    return project.memo.get("path", (project.samples.features, stages, settings), compute, keep=20)
