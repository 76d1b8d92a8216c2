"""Time and peak memory of `pcu predict` as a basin grows. The wells are renamed copies of a synthetic one."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

FIELD = Path(__file__).resolve().parents[1] / "sample_wells"
SIZES = (200, 2000)


def measure(model: Path, basin: Path, out: Path) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process (on Linux, which reports kilobytes)."""
    start = time.perf_counter()
    process = subprocess.Popen(["pcu", "predict", model, basin, "--out", out], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "pcu predict failed"
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main() -> None:
    well = (FIELD / "SYNTH-6.las").read_bytes()
    with tempfile.TemporaryDirectory() as name:
        model, basin = Path(name) / "model.pcu", Path(name) / "basin"
        training = [FIELD / f"SYNTH-{number}.las" for number in (1, 2, 3)]
        subprocess.run(["pcu", "train", *training, "--target", "PAY", "--method", "paper", "--out", model], check=True)
        basin.mkdir()
        for size in SIZES:
            for number in range(size):
                (basin / f"W{number}.las").write_bytes(well.replace(b"SYNTH-6", b"W%d" % number))
            seconds, megabytes = measure(model, basin, Path(name) / f"out{size}")
            print(f"{size} wells: {seconds:.1f} s, largest process {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
