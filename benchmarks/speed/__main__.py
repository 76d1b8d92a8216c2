import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from benchmarks.speed import api, app, command, notebook
from benchmarks.speed.fields import FIELDS, long_well, volve

INTERFACES = {"api": api.measure, "command": command.measure, "app": app.measure, "notebook": notebook.measure}
TOO_SLOW = ("notebook", "x10")  # two minutes on Volve already
EXTRAS = {"long-well": (long_well, app.measure_long_well), "five-browsers": (volve, app.measure_five_browsers)}


def in_new_process(task, *arguments):
    """A child inherits its parent's peak memory, so this process must stay small."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(task, *arguments).result()


def on_field(make, measure):
    with tempfile.TemporaryDirectory() as name:
        wells = Path(name) / "wells"
        wells.mkdir()
        in_new_process(make, wells)
        return in_new_process(measure, wells, Path(name))


def main():
    parser = argparse.ArgumentParser(
        description="Print seconds for each step. Run it on an otherwise idle Linux machine."
    )
    parser.add_argument("--only", nargs="+", choices=[*INTERFACES, *EXTRAS], default=[*INTERFACES, *EXTRAS])
    parser.add_argument("--sizes", nargs="+", choices=list(FIELDS), default=list(FIELDS))
    arguments = parser.parse_args()
    tables = {}
    for part in arguments.only:
        if part in EXTRAS:
            table = pd.DataFrame({"": on_field(*EXTRAS[part])})
        else:
            sizes = [size for size in arguments.sizes if (part, size) != TOO_SLOW]
            table = pd.DataFrame({size: on_field(FIELDS[size], INTERFACES[part]) for size in sizes})
        tables[part] = table.copy()
        if {"volve", "x10"} <= set(table):
            table["x10 / volve"] = table.x10 / table.volve
        print(f"\n{part}\n{table.round(2).to_string()}", flush=True)
    if {"app", "notebook"} <= set(tables):
        ratios = (tables["notebook"] / tables["app"]).dropna(how="all").dropna(axis="columns")
        print(f"\nthe notebook's time over the app's\n{ratios.round(2).to_string()}")


if __name__ == "__main__":
    main()
