"""PCU Pay Finder: find thin, rare pay in well logs. Public names load on first use, so importing is instant."""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "errors",
    "read_wells": "wells.reading",
    "Well": "wells.well",
    "Project": "study.project",
    "PCUClassifier": "learn.pcu",
    "PCUSampler": "learn.pcu",
    "ConsensusPCUClassifier": "learn.consensus.classifier",
    "KMRIC": "learn.facies.kmric",
    "AdaptiveKMeans": "learn.facies.adaptive_kmeans",
    "ISODATA": "learn.facies.isodata",
    "PotentialFunctionClassifier": "learn.facies.potential_function",
    "LSSVMClassifier": "learn.facies.lssvm",
    "VariabilitySampler": "learn.variability",
    "GANEnsembleDetector": "learn.anomalies.gan_ensemble",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
