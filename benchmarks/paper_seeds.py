"""The spread of one automatic path over five seeds, on the scoreboard: `python -m benchmarks.paper_seeds`."""

import sys

import pandas as pd

from benchmarks.data import SHARED

sys.path.insert(0, str(SHARED / "scoreboard"))
from blind_wells import product, score
from tasks import TASKS

scores = {
    task: {
        f"seed {seed}": score(
            TASKS[task](), lambda split, seed=seed: product(split, ["--method=paper", f"--seed={seed}"])
        )
        for seed in range(5)
    }
    for task in ("volve-pay", "volve-25%-marked")
}
print(pd.DataFrame(scores).T.to_string())
