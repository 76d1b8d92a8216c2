"""The options of `pcu facies`, `pcu anomalies` and `pcu label-study`."""

from argparse import ArgumentParser
from pathlib import Path

from pcu_core.cli.options import add_files, add_study, add_target, curve_names, names, share, whole_number


def _shares(text: str) -> tuple[float, ...]:
    return tuple(map(share, names(text)))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(whole_number, names(text)))


def _add_logs(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--curves", type=curve_names, default=(), help="default: the standard logs of most wells")
    parser.add_argument("--seed", type=whole_number, default=0)


def facies(parser: ArgumentParser) -> None:
    _add_logs(parser)
    add = parser.add_argument
    add("--key-wells", type=names, default=(), metavar="WELLS", help="the wells to cluster; default: all")
    add("--clusterer", choices=("akm", "kmric", "isodata"), default="akm")
    add("--clusters", type=whole_number, default=8, metavar="N", help="akm: at most; kmric: exactly; isodata: about")
    add("--components", type=whole_number, default=0, metavar="N", help="cluster this many principal components")
    add("--discriminant", choices=("lssvm", "fisher", "potential"), default="lssvm")
    add("--names", type=names, default=(), help="one for each cluster; clusters of one name merge")
    add("--lithology", metavar="CURVE", help="check the facies against this coded curve")


def anomalies(parser: ArgumentParser) -> None:
    _add_logs(parser)
    add = parser.add_argument
    add("--detector", choices=("mixture", "forest", "gan"), default="mixture")
    add("--share", type=share, default=0.01, help="of the training samples to flag; default: 0.01")
    add("--no-depth-context", action="store_true", help="judge each sample without its neighbours")
    add("--clusters", type=_numbers, default=(), metavar="NUMBERS", help="search only these of the ten clusters")
    add("--steps", type=whole_number, default=10_000, metavar="N", help="gan: training steps")
    add("--blind", type=names, default=(), metavar="WELLS", help="score these, but fit nothing on them")
    add_target(parser, required=False)
    parser.set_defaults(tops=None, zones=(), key_well=None, skip_bad_hole=False)


def label_study(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("--other-classes", default="", metavar="CURVE", help="divide the other rock by this coded curve")
    add("--classifiers", type=names, default=(), metavar="NAMES", help="default: logistic,boosting,forest,pcu")
    add("--proportions", type=_shares, default=(0.0, 0.2, 0.5), help="of SMOTE, up to 0.5; default: 0,0.2,0.5")
    add("--draws", type=whole_number, default=5, metavar="N")
    photo = ("IMAGE", "WELL", "TOP", "BASE")
    add(
        "--photo", nargs=4, action="append", default=[], metavar=photo, help="a strip of core, for CORE_GREY and others"
    )
