"""The Compare page: which wells are held out, and which methods take part."""

from dataclasses import dataclass

import streamlit as st

from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import Setting
from pcu_core.learn.resamplers import RESAMPLERS
from pcu_core.study.comparison.contenders import (
    ALL_RESAMPLERS,
    MAIN_CLASSIFIERS,
    MAIN_RESAMPLERS,
    PAPER_CLASSIFIERS,
    Contender,
    grid,
    main_methods,
    uses_own_stages,
)
from pcu_core.study.comparison.folds import Split, usual_split
from pcu_core.study.comparison.running import MOST_SEEDS
from pcu_core.study.project import Project
from pcu_core.ui import session
from pcu_core.ui.stage_trials import parameter_input
from pcu_core.ui.widgets import bound, remembered

SPLITS = {"blind": "Blind wells", "each": "Each well in turn"}
ALGORITHMS = CLASSIFIERS | RESAMPLERS


@dataclass(frozen=True)
class Choices:
    """``benched`` says that the user's stages cannot take part in this split."""

    split: Split
    contenders: list[Contender]
    seeds: int
    benched: bool


def choices(project: Project) -> Choices:
    split = _split(project)
    offered = [each for each in main_methods(project) if split == "blind" or not uses_own_stages(each)]
    with st.popover("Methods", icon=":material/tune:", key="compare_methods"):
        contenders = _main(project, offered) + _grid()
        about = "Repeats everything. With three or more, a lead can be tested against the luck of the seed."
        limits = {"min_value": 1, "max_value": MOST_SEEDS, "width": 180}
        seeds = remembered(st.number_input, "Seeds", "compare_seeds", 1, help=about, **limits)
    if len(session.view().get("compare_resamplers", ())) == len(ALL_RESAMPLERS):
        st.button("Main methods only", on_click=choose_grid, args=(MAIN_RESAMPLERS, MAIN_CLASSIFIERS))
    else:
        about = "Five classifiers, alone and after each of eleven resamplers."
        st.button("Compare every method", help=about, on_click=choose_grid, args=(ALL_RESAMPLERS, PAPER_CLASSIFIERS))
    return Choices(split, contenders, seeds, split == "each" and any(stage.by_hand for stage in project.stages))


def choose_grid(resamplers: tuple[str, ...], classifiers: tuple[str, ...]) -> None:
    session.view().update(compare_resamplers=list(resamplers), compare_classifiers=list(classifiers))


def _split(project: Project) -> Split:
    usual = usual_split(project)
    options = list(SPLITS) if usual == "blind" else ["each"]
    look = {"format_func": SPLITS.get, "required": True, "label_visibility": "collapsed"}
    return remembered(st.segmented_control, "Score on", "compare_split", usual, options=options, **look)


def _main(project: Project, offered: list[Contender]) -> list[Contender]:
    """A method is in until it is taken out, so that stages picked later join by themselves."""
    by_hand = any(stage.by_hand for stage in project.stages)
    ticks: dict[str, bool] = session.view().setdefault("compare ticks", {})
    chosen = [each for each in offered if ticks.get(each.name, by_hand or not uses_own_stages(each))]
    names, before = [each.name for each in offered], [each.name for each in chosen]

    def save(after: list[str]) -> None:
        ticks.update({name: name in after for name in set(before) ^ set(after)})

    bound(st.pills, "PCU and cut-offs", "compare_main", before, save, options=names, selection_mode="multi", wrap=True)
    return chosen


def _grid() -> list[Contender]:
    def several(label: str, options: list[str], start: tuple[str, ...]) -> list[str]:
        look = {"options": options, "selection_mode": "multi", "wrap": True}
        chosen = remembered(st.pills, label, f"compare_{label.lower()}", list(start), **look)
        return [name for name in options if name in chosen]

    classifiers = several("Classifiers", list(CLASSIFIERS), MAIN_CLASSIFIERS)
    resamplers = several("Resamplers", list(ALL_RESAMPLERS), MAIN_RESAMPLERS)
    adjustable = [name for name in (*classifiers, *resamplers) if name in ALGORITHMS and ALGORITHMS[name].parameters]
    if adjustable:
        with st.container(horizontal=True, wrap=False):
            name = remembered(st.selectbox, "Parameters of", "compare_adjusted", adjustable[0], options=adjustable)
            for key, parameter in ALGORITHMS[name].parameters.items():
                parameter_input(parameter, _key(name, key))
    return grid(resamplers, classifiers, {name: _changed_settings(name) for name in adjustable})


def _key(algorithm: str, parameter: str) -> str:
    return f"compare_{algorithm}_{parameter}"


def _changed_settings(algorithm: str) -> dict[str, Setting]:
    changed = {}
    for name, parameter in ALGORITHMS[algorithm].parameters.items():
        value = session.view().get(_key(algorithm, name), parameter.start)
        value = round(value, 4) if isinstance(value, float) else value
        if value != parameter.start:
            changed[name] = value
    return changed
