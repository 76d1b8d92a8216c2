"""Settings for a process of our own, which must be made before the libraries load."""

import os
import sys

THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def use_one_thread() -> None:
    """Work is shared out by well or by fold. Threads inside such narrow matrices would only fight over the cores."""
    for setting in THREAD_SETTINGS:
        os.environ.setdefault(setting, "1")


def do_without_scikit_learn() -> None:
    """XGBoost imports it wherever it can, which takes a second. Neither predicting nor fitting a consensus uses it."""
    sys.modules.setdefault("sklearn", None)  # type: ignore[arg-type]
