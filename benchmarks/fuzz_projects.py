"""Mutated project files must open and work, or be refused clearly: `python -m benchmarks.fuzz_projects`"""

import argparse
import io
import json
import random
import time
import traceback
import zipfile
from collections import Counter

import numpy as np

from pcu_core import InputError, Project
from pcu_core.study.intervals import interval_rows
from pcu_core.study.model import ModelSettings
from pcu_core.study.storage import load_project, project_bytes
from tests.planted import planted_field

ODD_VALUES = [None, True, -1, 0, 1, 10**12, -0.5, 1e308, "", "x", "arrays/0.npy", "arrays/3.npy", "../x", [], {}, [[]]]


def originals():
    project = Project.from_wells(planted_field(), "PAY", blind=["W-3"]).finish().propose()
    settings = [ModelSettings("guided"), ModelSettings("paper", "AdaBoost", "SVC"), ModelSettings("paper", "KNN")]
    return [project_bytes(project.change(settings=each).predict()) for each in settings]


def damaged_bytes(data, rng):
    start = rng.randrange(len(data))
    return data[:start] + rng.choice([b"", rng.randbytes(rng.randint(1, 8)) + data[start + rng.randint(0, 8) :]])


def damaged_json(data, rng):
    document = json.loads(data)
    places, waiting = [], [document]
    for holder in waiting:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        places += [(holder, key) for key in keys]
        waiting += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
    holder, key = rng.choice(places)
    if rng.random() < 0.25:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(document).encode()


def damaged_array(data, rng):
    array = np.load(io.BytesIO(data))
    one_changed = array.copy()
    if array.size and array.dtype.kind in "fiu":
        one_changed.flat[rng.randrange(array.size)] = rng.choice(
            [0, 57, 127, np.nan if array.dtype.kind == "f" else 99]
        )
    stream = io.BytesIO()
    np.save(stream, rng.choice([one_changed, one_changed, array[1:], array[None], array[::-1], array.astype(str)]))
    return stream.getvalue()


def mutated(data, rng):
    """Most mutations are made inside a sound zip, since its checksums would catch them all otherwise."""
    if rng.random() < 0.2:
        return damaged_bytes(data, rng)
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        victim = rng.choice(["project.json", rng.choice(old.namelist())])
        damage = rng.choice([damaged_bytes, *[damaged_json if victim.endswith("json") else damaged_array] * 3])
        for name in old.namelist():
            new.writestr(name, damage(old.read(name), rng) if name == victim else old.read(name))
    return stream.getvalue()


def outcome(data):
    try:
        project = load_project(("mutated.pcu", data))
        for well in project.field.wells if project.model else ():
            if well.depth_unit:
                project.model.predict(well)
        for result in project.results.values():
            interval_rows(result)
    except InputError:
        return "refused"
    return "opened"


def fuzz(count, first_seed=0):
    files, outcomes, slowest = originals(), Counter(), 0.0
    for seed in range(first_seed, first_seed + count):
        rng, start = random.Random(seed), time.perf_counter()
        try:
            outcomes[outcome(mutated(rng.choice(files), rng))] += 1
        except Exception:
            outcomes["crashed"] += 1
            print(f"seed {seed}: {traceback.format_exc(-1)}")
        slowest = max(slowest, time.perf_counter() - start)
    return outcomes, slowest


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    outcomes, slowest = fuzz(arguments.count, arguments.first_seed)
    print(f"{dict(outcomes)}; slowest {slowest:.2f} s")
    raise SystemExit(bool(outcomes["crashed"]))
