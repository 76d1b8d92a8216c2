"""`pcu compare`: score PCU beside other methods, on held-out wells."""

import sys
from argparse import Namespace

from pcu_core.cli.inputs import read_project
from pcu_core.cli.notices import tell
from pcu_core.export.tables import csv_bytes
from pcu_core.study.comparison.contenders import named_methods
from pcu_core.study.comparison.folds import plan_folds
from pcu_core.study.comparison.running import TICK_SECONDS, Comparison
from pcu_core.study.comparison.standings import Standings

ON_SCREEN = {
    "G": "G",
    "F1": "F1",
    "PRECISION": "Precision",
    "RECALL": "Recall",
    "AVERAGE_PRECISION": "AP",
    "BEDS_FOUND": "Beds found",
    "BEDS_MISSED": "Missed",
    "NET_ERROR": "Net error",
    "P_BONFERRONI": "p",
}


def run(arguments: Namespace) -> int:
    project = read_project(arguments, arguments.curves)
    contenders = named_methods(project, arguments.methods)
    folds = plan_folds(project, "blind" if arguments.blind else "each")
    comparison = Comparison(folds, arguments.seeds)
    tell(f"Holding out {'; then '.join(', '.join(names) for names in folds.held_out)}.")
    try:
        _follow(comparison.run(contenders))
    except KeyboardInterrupt:
        comparison.stop()
        tell("Stopping. The methods that finished follow.")
    standings = Standings(folds, comparison.outcomes)
    if standings.ranked:
        _print(standings)
    comparison.wait()
    return 130 if comparison.stopped else int(not standings.ranked)


def _follow(comparison: Comparison) -> None:
    told: set[str] = set()
    while len(told) < len(comparison.wanted):
        standings = Standings(comparison.folds, comparison.wait(TICK_SECONDS).outcomes)
        for outcome in (each for each in standings.outcomes if each.name not in told):
            told.add(outcome.name)
            score = f"{standings.measure} {outcome.mean(standings.measure):.3f}"
            news = f"not scored. {outcome.failure}" if outcome.failure else score
            tell(f"[{len(told)}/{len(comparison.wanted)}] {outcome.name}: {news}")


def _print(standings: Standings) -> None:
    """A table for a reader, or CSV for a pipe or a file."""
    if sys.stdout.isatty():
        import pandas as pd

        table = pd.DataFrame(standings.rows()).set_index("METHOD").rename_axis(None)
        shown = table.filter(list(ON_SCREEN)).dropna(axis=1, how="all").rename(columns=ON_SCREEN)
        print(shown.round(3).to_string(na_rep=""))
    else:
        sys.stdout.buffer.write(csv_bytes(standings.rows()))
    sys.stdout.flush()
    tested = f"p: paired t-tests against {standings.reference.name} over {standings.pairing}, Bonferroni-corrected."
    for line in (*standings.rules(), *standings.notes, *[tested] * bool(standings.tests(standings.reference))):
        tell(line)
    tell(standings.verdict())
