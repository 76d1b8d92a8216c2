"""The commands and their options."""

from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path

from pcu_core.cli import companion_options
from pcu_core.cli.options import DEPTH_UNITS, add_files, add_study, names, share, whole_number


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="pcu", description="Find thin, rare pay in well logs.")
    parser.add_argument("--version", action="version", version=version("pcu-payfinder"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, add_options in COMMANDS:
        add_options(commands.add_parser(name, help=summary, description=summary))
    return parser


def _app(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number, default=8501)
    parser.add_argument("--address", default="127.0.0.1", help="default: loopback, so only this machine can connect")
    parser.add_argument("--host-names", type=names, default=(), metavar="NAMES", help="by which others reach it")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _convert(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--depth-unit", choices=DEPTH_UNITS, help="convert depths to this unit")


def _train(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("--method", choices=("consensus", "paper"), default="consensus")
    parser.add_argument("--rupture", type=share, default=0.7, help="paper: the inclusion a cluster must exceed")
    parser.add_argument("--router", default="Exact", metavar="NAME", help="paper: Exact (default), or a classifier")
    parser.add_argument("--classifier", default="KNN", metavar="NAME", help="paper: KNN (default), SVC, XGBoost, ...")
    parser.add_argument("--skip-anomalies", type=share, metavar="SHARE", help="do not train on the oddest samples")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL.pcu")


def _predict(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL.pcu", type=Path)
    add_files(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--min-thickness", type=float, metavar="X", help="drop thinner beds (in each well's unit)")
    parser.add_argument("--bridge", type=float, metavar="X", help="first, close breaks up to this thick")
    parser.add_argument("--threshold", type=share, metavar="P", help="flag from this probability up")
    parser.add_argument("--tops", type=Path, metavar="TABLE", help="formation tops, for zones and sums")
    parser.add_argument("--with-logs", action="store_true", help="write the input curves beside the flags")
    parser.add_argument("--jobs", type=whole_number, metavar="N", help="default: all cores")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def _compare(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument(
        "--methods",
        type=names,
        default=(),
        metavar="NAMES",
        help="all, or such as consensus,SMOTE+KNN,KNN.n_neighbors=9",
    )
    parser.add_argument("--seeds", type=whole_number, default=1, metavar="N", help="repeat with this many seeds")


def _export(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT.pcu", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--wells", type=names, default=(), help="default: all")
    parser.add_argument("--scale", type=whole_number, metavar="N", help="print the log plots at 1:N")
    parser.add_argument("--with-logs", action="store_true", help="write the input curves beside the flags")


def _recipe(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT.pcu", type=Path)


COMMANDS = [
    ("app", "Start the web app.", _app),
    ("convert", "Print wells as CSV, with standard curve names and units.", _convert),
    ("train", "Learn pay from labelled wells.", _train),
    ("predict", "Flag pay in wells, and list its intervals.", _predict),
    ("compare", "Score PCU beside other methods, on held-out wells.", _compare),
    ("export", "Write a project's tables, flags, report and log plots.", _export),
    ("recipe", "Print a project's inputs, settings and picks.", _recipe),
    ("facies", "Cluster key wells into electrofacies, and carry them to every well.", companion_options.facies),
    ("anomalies", "Flag spikes, stuck tools and washouts.", companion_options.anomalies),
    ("label-study", "Find out whether there are enough labels.", companion_options.label_study),
]
