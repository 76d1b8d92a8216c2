"""scikit-learn's and imbalanced-learn's own checks, over every public estimator."""

from importlib.util import find_spec

import numpy as np
import pytest
from imblearn.utils.estimator_checks import parametrize_with_checks as with_sampler_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

import pcu_core
from pcu_core.learn.anomalies import gan_ensemble
from pcu_core.learn.anomalies.gan_training import train_discriminators
from pcu_core.learn.consensus import hearing, refiners

pytestmark = pytest.mark.filterwarnings("ignore::pcu_core.learn.pcu.RuptureWarning")

SAMPLERS = [pcu_core.PCUSampler(random_state=0), pcu_core.VariabilitySampler(random_state=0)]
SAMPLER_CHECKS = with_sampler_checks(SAMPLERS)  # holds a generator, where pytest wants a list
ESTIMATORS = [
    pcu_core.PCUClassifier(),
    pcu_core.PCUClassifier(output="full"),
    pcu_core.ConsensusPCUClassifier(),
    pcu_core.KMRIC(),
    pcu_core.AdaptiveKMeans(),
    pcu_core.ISODATA(),
    pcu_core.PotentialFunctionClassifier(),
    pcu_core.LSSVMClassifier(),
]
if find_spec("jax"):
    ESTIMATORS.append(
        pcu_core.GANEnsembleDetector(n_members=2, n_steps=100, n_hidden=8, critic_steps=1, random_state=0)
    )


def trained_on_ten_columns(X, *settings):
    """JAX compiles for each number of columns, so pad several to ten with zeros. One column is trained as it is."""
    columns = X.shape[1]
    networks = train_discriminators(np.pad(X, [(0, 0), (0, 0 if columns == 1 else 10 - columns)]), *settings)
    return [[(weights[:columns], bias), *later] for (weights, bias), *later in networks]


@pytest.fixture(autouse=True)
def small_ensembles(monkeypatch):
    """The checks are of the interface, and fit each estimator dozens of times."""
    monkeypatch.setattr(hearing, "PATHS", 2)
    monkeypatch.setattr(refiners, "TREES", 10)
    monkeypatch.setattr(gan_ensemble, "train_discriminators", trained_on_ten_columns)


@parametrize_with_checks(ESTIMATORS + SAMPLERS)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(SAMPLER_CHECKS.args[0], list(SAMPLER_CHECKS.args[1]), **SAMPLER_CHECKS.kwargs)
def test_imbalanced_learn_checks(estimator, check):
    check(estimator)
