"""The methods that can be compared. Each holds all its settings, so its result is good while they are equal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from pcu_core.errors import InputError
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import Setting, TrialPlan
from pcu_core.learn.resamplers import RESAMPLERS, VARIABILITY
from pcu_core.learn.stages import Criterion, Stage
from pcu_core.study.model import METHODS, ModelSettings
from pcu_core.study.project import Project

Settings = Mapping[str, dict[str, Setting]]

CONSENSUS = METHODS["consensus"]
CUTOFFS = "Cut-offs"
NO_RESAMPLING = "No resampling"
ALL_RESAMPLERS = (NO_RESAMPLING, *RESAMPLERS)
PAPER_CLASSIFIERS = ("KNN", "Random forest", "SVC", "AdaBoost", "XGBoost")
MAIN_RESAMPLERS = (NO_RESAMPLING, "Random undersampling", "SMOTE", VARIABILITY)
MAIN_CLASSIFIERS = ("KNN", "XGBoost")
SHORT_NAMES = {"semi": "Automatic PCU: Semi-Guided", "full": "Automatic PCU: Fully-Guided"}


@dataclass(frozen=True)
class PcuMethod:
    """One output of a PCU model. ``stages`` are the user's own; without them Algorithm 1 picks in each fold."""

    name: str
    family: str
    settings: ModelSettings
    output: Literal["pred", "semi", "full"] = "pred"
    stages: tuple[Stage, ...] = ()
    plans: tuple[TrialPlan, ...] = ()
    criterion: Criterion = field(default_factory=Criterion)


@dataclass(frozen=True)
class CutoffMethod:
    name: str = CUTOFFS
    family: str = CUTOFFS


@dataclass(frozen=True)
class GridMethod:
    """A classifier, trained on what a resampler makes of the training samples."""

    resampler: str
    classifier: str
    resampler_settings: dict[str, Setting] = field(default_factory=dict)
    classifier_settings: dict[str, Setting] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.classifier if self.resampler == NO_RESAMPLING else f"{self.resampler} + {self.classifier}"

    @property
    def family(self) -> str:
        return self.resampler


# Those of one family share work in each fold.
Contender = PcuMethod | CutoffMethod | GridMethod


def main_methods(project: Project) -> list[Contender]:
    """Consensus, the project's stages if it has any, Algorithm 1, and cut-offs."""
    paper = replace(project.settings, method="paper")
    automatic = PcuMethod("", "Automatic PCU", paper, plans=project.plans, criterion=project.criterion)
    methods: list[Contender] = [PcuMethod(CONSENSUS, CONSENSUS, ModelSettings())]
    if project.stages:
        methods += _both_outputs(PcuMethod("", "My stages", paper, stages=project.stages))
        for method in ("guided", "refined"):
            settings = ModelSettings(method, project.settings.router)
            methods.append(PcuMethod(METHODS[method], METHODS[method], settings, stages=project.stages))
    return [*methods, *_both_outputs(automatic), CutoffMethod()]


def _both_outputs(path: PcuMethod) -> list[PcuMethod]:
    return [
        replace(path, name=f"{path.family}: Semi-Guided", output="semi"),
        replace(path, name=f"{path.family}: Fully-Guided", output="full"),
    ]


def method_in_use(project: Project) -> str:
    """The name of the contender that gives the project's own answer. Empty before it has predicted."""
    if project.model is None:
        return ""
    if project.settings.method != "paper":
        return METHODS[project.settings.method]
    family = "My stages" if project.paths.hand_picked else "Automatic PCU"
    return f"{family}: {'Semi' if project.setup.target.partial else 'Fully'}-Guided"


def uses_own_stages(contender: Contender) -> bool:
    return isinstance(contender, PcuMethod) and bool(contender.stages)


def grid(resamplers: Iterable[str], classifiers: Sequence[str], settings: Settings | None = None) -> list[Contender]:
    """Each classifier after each resampler. ``settings`` holds parameters by the name of either."""
    own = settings or {}
    return [
        GridMethod(resampler, classifier, own.get(resampler, {}), own.get(classifier, {}))
        for resampler in resamplers
        for classifier in classifiers
    ]


def named_methods(project: Project, names: Sequence[str] = ()) -> list[Contender]:
    """Methods by name, in any case or punctuation; the main ones if none is named.

    A name may also be "all", a resampler (with the paper's five classifiers), or a setting: "KNN.n_neighbors=9".
    """
    settings: dict[str, dict[str, Setting]] = {}
    for algorithm, parameter, value in (_setting(name) for name in names if "=" in name):
        settings.setdefault(algorithm, {})[parameter] = value
    main = main_methods(project)
    offered = {_key(each.name): [each] for each in [*main, *grid(ALL_RESAMPLERS, list(CLASSIFIERS), settings)]}
    offered |= {_key(name): grid([name], PAPER_CLASSIFIERS, settings) for name in ALL_RESAMPLERS}
    offered |= {short: offered[_key(name)] for short, name in SHORT_NAMES.items()}
    offered["all"] = [*main, *grid(ALL_RESAMPLERS, PAPER_CLASSIFIERS, settings)]
    offered["main"] = [*main, *grid(MAIN_RESAMPLERS, MAIN_CLASSIFIERS, settings)]
    wanted = [name for name in names if "=" not in name] or ["main"]
    if unknown := [name for name in wanted if _key(name) not in offered]:
        raise InputError(
            f"There is no method named {unknown[0]}. Give all, main, consensus, semi, full, cut-offs, a classifier "
            f'({", ".join(CLASSIFIERS)}), a resampler ({", ".join(RESAMPLERS)}), or a pair such as "SMOTE+KNN".'
        )
    return list({each.name: each for name in wanted for each in offered[_key(name)]}.values())


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _setting(text: str) -> tuple[str, str, Setting]:
    target, _, value = text.partition("=")
    offered = {
        f"{algorithm}.{name}": (algorithm, name, parameter)
        for algorithm, entry in (CLASSIFIERS | RESAMPLERS).items()
        for name, parameter in entry.parameters.items()
    }
    found = next((each for name, each in offered.items() if _key(name) == _key(target)), None)
    if found is None:
        raise InputError(f"There is no setting named {target}. The settings are: {', '.join(offered)}.")
    algorithm, name, parameter = found
    allowed = " or ".join(parameter.choices) or f"a number like {parameter.start}, {parameter.low} to {parameter.high}"
    try:
        setting = type(parameter.start)(value.strip())
    except ValueError:
        setting = None
    if setting is None or not parameter.allows(setting):
        raise InputError(f"{text}: give {allowed}.")
    return algorithm, name, setting
