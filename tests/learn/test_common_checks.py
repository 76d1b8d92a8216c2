"""scikit-learn's and imbalanced-learn's own checks, over every public estimator."""

from importlib.util import find_spec

import pytest
from imblearn.utils.estimator_checks import parametrize_with_checks as with_sampler_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

import pcu_core

pytestmark = pytest.mark.filterwarnings("ignore::pcu_core.learn.pcu.RuptureWarning")

SAMPLERS = [pcu_core.PCUSampler(random_state=0), pcu_core.VariabilitySampler(random_state=0)]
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


@parametrize_with_checks(ESTIMATORS + SAMPLERS)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@with_sampler_checks(SAMPLERS)
def test_imbalanced_learn_checks(estimator, check):
    check(estimator)
