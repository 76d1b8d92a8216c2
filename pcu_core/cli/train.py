"""`pcu train`: learn pay, and save the project."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from pcu_core.cli.inputs import read_project
from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS, EXACT
from pcu_core.learn.stages import Criterion, first_stage_rupture
from pcu_core.study.anomalies.search import Search, anomaly_settings
from pcu_core.study.clusters import stage_rows
from pcu_core.study.model import ModelSettings
from pcu_core.study.project import Project
from pcu_core.study.scores import score_rows


def run(arguments: Namespace) -> int:
    _check_replaceable(arguments.out)
    router, classifier = _named(arguments.router, [EXACT, *CLASSIFIERS]), _named(arguments.classifier, [*CLASSIFIERS])
    project = read_project(arguments, arguments.curves).change(
        name=arguments.out.stem,
        criterion=Criterion(arguments.rupture),
        settings=ModelSettings(arguments.method, router, classifier),
    )
    if arguments.skip_anomalies:
        project = _without_anomalies(project, arguments.skip_anomalies)
    _tell_wells(project)
    project = project.train()
    if project.settings.uses_stages:
        _tell_stages(project)
    if project.setup.blind:
        project = project.predict()
        for row in score_rows([result for result in project.results.values() if result.role == "blind"], ["pred"]):
            tell(f"{row['WELL']}: precision {row['PRECISION']:.2f}, recall {row['RECALL']:.2f}, F1 {row['F1']:.2f}")
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    project.save(arguments.out)
    tell(f"Saved {arguments.out}. It holds the wells too, so share it as you would share them.")
    return 0


def _check_replaceable(out: Path) -> None:
    """Training again may replace a model, but not work done by hand."""
    if out.suffix.lower() != ".pcu":
        raise InputError(f"{out}: give --out a name that ends in .pcu, so that no other file is overwritten.")
    if out.is_file() and out.stat().st_size:
        old = Project.open(out)
        if old.paths.hand_picked or old.setup.target.drawn or old.review.edits or old.facies:
            raise InputError(f"{out}: holds stages, labels, facies or edits made by hand. Give --out another name.")


def _named(wanted: str, names: list[str]) -> str:
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    raise InputError(f"There is no classifier named {wanted}. Choose from: {', '.join(names)}.")


def _without_anomalies(project: Project, share: float) -> Project:
    search = Search.of(project, replace(anomaly_settings(project), share=share))
    tell(f"Anomalies are left out of training: {search.cost()}")
    return project.change(setup=replace(project.setup, left_out=search.mask), anomalies=search.settings)


def _tell_wells(project: Project) -> None:
    tell(f"Learning {project.setup.target.describe()} from {', '.join(project.samples.features.curves)}.")
    for name, labels in project.labels.items():
        role, pay, labelled = project.role(name), (labels == 1).sum(), (labels >= 0).sum()
        tell(f"{name}: no labels" if role == "unlabelled" else f"{name}: {role}, {pay} pay of {labelled} labelled")
    if sentence := project.setup.pay_outside_zones(project.field.placed, project.field.tops):
        tell(sentence)


def _tell_stages(project: Project) -> None:
    if sentence := project.samples.left_out():
        tell(sentence)
    for row in stage_rows(project.samples.complete, project.stages):
        tell("Stage {Stage}: {Trial} keeps {Samples} samples and {Of all pay:.0%} of the pay.".format(**row))
    if not project.stages:
        tell(first_stage_rupture(project.criterion))
