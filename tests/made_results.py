"""Wells with a planted prediction, for tests of sums and exports."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from pcu_core.learn.prediction import Prediction
from pcu_core.study.result import WellResult
from pcu_core.study.review import Review
from pcu_core.wells.well import Curve, Well

NAN = np.nan
QUICK = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def made_result(probability, *, depth=None, name="A", unit="ft", logs=None, labels=None, **fields):
    """Semi-Guided pay is planted from a probability of 0.25, the best case from 0.5 and Fully-Guided from 0.75."""
    probability = np.array(probability, dtype=float)
    depth = 100 + 0.5 * np.arange(len(probability)) if depth is None else np.array(depth, dtype=float)
    curves = tuple(Curve(curve, "", np.array(values, dtype=float)) for curve, values in (logs or {}).items())
    pred, semi, full = (np.where(np.isnan(probability), NAN, probability >= cut) for cut in (0.5, 0.25, 0.75))
    nowhere = np.zeros(len(depth), dtype=bool)
    prediction = Prediction(pred, semi, full, probability, semi * 3, nowhere, nowhere)
    labels = None if labels is None else np.array(labels, dtype=float)
    return WellResult(Well(name, depth, unit, curves), prediction, labels=labels, **fields)


@st.composite
def any_results(draw):
    """Irregular steps, gaps, nulls, and any threshold, bridging and minimum thickness."""
    samples = st.tuples(st.sampled_from([0.5, 0.5, 0.5, 0.25, 0.6, 7]), st.sampled_from([0, 0.3, 0.6, 0.9, NAN]))
    steps, probability = zip(*draw(st.lists(samples, min_size=2, max_size=40)), strict=True)
    thickness = st.sampled_from([0, 0.5, 1.2, 10])
    review = Review(draw(st.none() | st.floats(0, 1)), draw(thickness), draw(thickness))
    return made_result(probability, depth=100 + np.cumsum(steps), review=review)
