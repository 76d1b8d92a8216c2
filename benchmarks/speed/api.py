"""Each step through the notebook API, with libraries already imported."""

from dataclasses import replace
from importlib import import_module
from resource import RUSAGE_SELF, getrusage

from benchmarks.speed.timing import Times
from pcu_core import Project, read_wells
from pcu_core.study.intervals import interval_rows

QUICK_REPEATS = 5


def measure(wells, work):
    for module in ("pcu_core.learn.path_fitting", "pcu_core.learn.consensus.fitting", "pcu_core.study.storage"):
        import_module(module)
    times, file = Times(), work / "api.pcu"
    project = times.of("read", lambda: Project.from_wells(read_wells(wells), "PAY"))
    times.of("first stage's trials", project.propose)
    times.of("paper: train and predict", lambda: project.predict("paper"))
    predicted = times.of("consensus: train and predict", lambda: project.predict("consensus"))

    def intervals():
        fresh = replace(predicted)  # remembers nothing
        return [interval_rows(result) for result in fresh.results.values()]

    times.of("intervals", intervals, QUICK_REPEATS)
    times.of("save", lambda: predicted.save(file), QUICK_REPEATS)
    times.of("open", lambda: Project.open(file).name, QUICK_REPEATS)
    samples = sum(len(well.depth) for well in project.field.wells)
    return {"thousand samples": samples / 1000} | times | {"peak MB": getrusage(RUSAGE_SELF).ru_maxrss / 1000}
