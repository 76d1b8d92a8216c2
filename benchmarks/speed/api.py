"""Each step through the notebook API, with libraries already imported, beside scikit-learn on all rows."""

import time
from importlib import import_module
from resource import RUSAGE_SELF, getrusage

from sklearn.mixture import GaussianMixture

from pcu_core import Project, read_wells
from pcu_core.study.intervals import interval_rows


def measure(wells, work):
    import_module("pcu_core.learn.path_fitting"), import_module("xgboost")
    seconds = {}

    def timed(name, step):
        start = time.perf_counter()
        result = step()
        seconds[name] = time.perf_counter() - start
        return result

    project = timed("read", lambda: Project.from_wells(read_wells(wells), "PAY"))
    opened = timed("a stage's trials", project.propose)
    X = opened.kept.X
    timed("the same in scikit-learn", lambda: [GaussianMixture(k, random_state=0).fit_predict(X) for k in (2, 3, 5)])
    timed("paper: train and predict", lambda: project.predict("paper"))
    project = timed("consensus: train and predict", lambda: project.predict("consensus"))
    timed("intervals", lambda: [interval_rows(result) for result in project.results.values()])
    timed("save", lambda: project.save(work / "api.pcu"))
    timed("open", lambda: Project.open(work / "api.pcu"))
    samples = sum(len(well.depth) for well in project.field.wells)
    return {"thousand samples": samples / 1000} | seconds | {"peak MB": getrusage(RUSAGE_SELF).ru_maxrss / 1000}
