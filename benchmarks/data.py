"""Where the benchmarks find their wells. The public ones are kept beside the checkout, not in it."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
VOLVE = SHARED / "data" / "volve" / "merged"
FORCE = SHARED / "data" / "force2020"
