"""Entry point of `pcu`. A command's module, with its heavy imports, loads only when that command runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pcu_core.cli.parser import build_parser
from pcu_core.errors import InputError

# Work is shared out by well or by fold. Threads inside such narrow matrices would only fight over the cores.
THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    for setting in THREAD_SETTINGS:  # read as NumPy loads, and inherited by workers
        os.environ.setdefault(setting, "1")
    try:
        return import_module(f"pcu_core.cli.{arguments.command.replace('-', '_')}").run(arguments)
    except InputError as error:
        print(f"pcu {arguments.command}: {error}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # else Python complains again as it exits
    except OSError as error:
        print(f"pcu {arguments.command}: {error.filename or 'a file'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
