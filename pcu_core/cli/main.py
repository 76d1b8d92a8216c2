"""Entry point of `pcu`. A command's module, with its heavy imports, loads only when that command runs."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from pcu_core.cli.parser import build_parser
from pcu_core.errors import InputError
from pcu_core.startup import do_without_scikit_learn, use_one_thread


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    use_one_thread()
    if argv is None and not _uses_scikit_learn(arguments):  # with arguments, the process is the caller's
        do_without_scikit_learn()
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


def _uses_scikit_learn(arguments: Namespace) -> bool:
    if arguments.command == "train":
        return bool(arguments.method == "paper" or arguments.skip_anomalies)
    return bool(arguments.command != "predict")
