"""Time and memory to read a synthetic 300,000-row, 20-curve LAS file, beside `lasio.read`.

python -m benchmarks.reading [--rounds 3]

Each read runs in a fresh process. Time leaves out imports; memory is the whole process's peak.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROWS, CURVES = 300_000, 20
SPEED_GOAL, MEMORY_GOAL = 4.0, 0.5


def write_las(path: Path) -> None:
    rng = np.random.default_rng(0)
    curves = "".join(f"C{number}.UNIT :\n" for number in range(1, CURVES))
    with path.open("w") as file:
        file.write(f"~V\nVERS. 2.0 :\nWRAP. NO :\n~W\nNULL. -999.25 :\nWELL. BIG-1 :\n~C\nDEPT.M :\n{curves}~A\n")
        for rows in np.array_split(np.arange(ROWS), 30):  # in pieces: a child process inherits this one's peak
            values = np.where(rng.random((len(rows), CURVES)) < 0.05, -999.25, rng.uniform(0, 200, (len(rows), CURVES)))
            values[:, 0] = 100 + 0.0254 * rows
            np.savetxt(file, values, fmt="%10.4f")


def read_once(reader: str, path: Path) -> None:
    if reader == "lasio":
        from lasio import read
    else:
        from pcu_core.wells.reading import read_wells as read
    start, cpu_start = time.perf_counter(), time.process_time()
    read(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(json.dumps([time.perf_counter() - start, time.process_time() - cpu_start, peak]))


def measure(reader: str, path: Path, rounds: int) -> list[float]:
    command = [sys.executable, "-m", "benchmarks.reading", "--once", reader, str(path)]
    runs = [json.loads(subprocess.run(command, check=True, capture_output=True).stdout) for _ in range(rounds)]
    seconds, cpu, peak = (statistics.median(column) for column in zip(*runs, strict=True))
    print(f"{reader:6} {seconds:6.2f} s ({cpu:.2f} s of CPU) {peak:6.0f} MB")
    return [seconds, peak]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.once:
        read_once(arguments.once[0], Path(arguments.once[1]))
        return 0
    with tempfile.TemporaryDirectory() as folder:
        write_las(path := Path(folder) / "big.las")
        ours, theirs = (measure(reader, path, arguments.rounds) for reader in ("pcu", "lasio"))
    speed, memory = theirs[0] / ours[0], ours[1] / theirs[1]
    print(f"{speed:.1f}x lasio's speed (goal {SPEED_GOAL}), in {memory:.2f} of its memory (goal {MEMORY_GOAL})")
    return int(speed < SPEED_GOAL or memory > MEMORY_GOAL)


if __name__ == "__main__":
    sys.exit(main())
