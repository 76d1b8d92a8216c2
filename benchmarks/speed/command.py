"""Each command as a user runs it, start-up included, with the peak memory of its largest process."""

import os
import subprocess
import sys
import time


def run(*arguments):
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "pcu_core", *map(str, arguments)], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"pcu {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def measure(wells, work):
    commands = {"--help": ["--help"], "convert": ["convert", wells]}
    for method in ("paper", "consensus"):
        model = work / f"{method}.pcu"
        commands[f"train, {method}"] = ["train", wells, "--target", "PAY", "--method", method, "--out", model]
        commands[f"predict, {method}"] = ["predict", model, wells, "--out", work / method]
    commands["export"] = ["export", work / "consensus.pcu", "--out", work / "export"]
    results = {name: run(*arguments) for name, arguments in commands.items()}
    return {name: taken for name, (taken, _) in results.items()} | {"peak MB": max(mb for _, mb in results.values())}
