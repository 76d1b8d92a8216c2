"""Notices go to standard error, a line each, clear of any progress bar."""

import sys
from contextlib import nullcontext

from tqdm import tqdm

from pcu_core.export.names import one_line


def tell(text: str) -> None:
    with tqdm.external_write_mode(sys.stderr) if sys.stderr.isatty() else nullcontext():
        print(one_line(text), file=sys.stderr)
