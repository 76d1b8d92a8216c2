"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

DEPTH_UNITS = ("m", "ft")


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def curve_names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names(text.upper())))


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("give a number from 0 to 1")
    return float(text)


def whole_number(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ArgumentTypeError("give a whole number, 0 or more")
    return int(text)


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="LAS, DLIS, CSV, Excel, a zip or a folder")
    parser.add_argument("--assume-depth-unit", choices=DEPTH_UNITS, help="for files that do not state their own")


def add_target(parser: ArgumentParser, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("--target", metavar="CURVE", help="a flag curve, or a coded curve with --class")
    source.add_argument("--intervals", metavar="TABLE", type=Path, help="a table of well, top and base")
    source.add_argument("--cutoffs", metavar="RULES", help='for example "PHIF>=0.1,SW<=0.5"')
    parser.add_argument("--class", dest="classes", type=names, default=(), metavar="CODES", help="those that are pay")
    parser.add_argument("--partial-labels", action="store_true", help="only some of the pay is marked")


def add_study(parser: ArgumentParser) -> None:
    """The wells, their target and the curves to learn from."""
    add_files(parser)
    add_target(parser, required=True)
    parser.add_argument("--curves", type=curve_names, help="default: GR,RHOB,NPHI,DTC,LLD, if most wells have them")
    parser.add_argument("--blind", type=names, default=(), metavar="WELLS", help="hold these out and score on them")
    parser.add_argument("--tops", type=Path, metavar="TABLE", help="formation tops")
    parser.add_argument("--zones", type=names, default=(), help="train and predict in these zones only")
    parser.add_argument("--key-well", metavar="WELL", help="normalise GR to this well's P5 and P95")
    parser.add_argument("--skip-bad-hole", action="store_true", help="do not train on bad hole")
    parser.add_argument("--seed", type=whole_number, default=0)
