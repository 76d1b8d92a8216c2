"""`pcu facies`: cluster key wells, and carry the facies to every well."""

from argparse import Namespace

from pcu_core.cli.inputs import read_field
from pcu_core.cli.notices import tell
from pcu_core.errors import InputError
from pcu_core.export.companions import facies_files
from pcu_core.export.delivery_folder import write_folder
from pcu_core.study.facies.fitting import find_facies, key_wells
from pcu_core.study.facies.model import ALGORITHMS, DISCRIMINANTS, Facies, FaciesSettings
from pcu_core.study.facies.tables import Contingency
from pcu_core.study.field import Field
from pcu_core.study.setup import usual_curves

CLUSTERER_NAMES = dict(zip(("akm", "kmric", "isodata"), ALGORITHMS, strict=True))
DISCRIMINANT_NAMES = dict(zip(("lssvm", "fisher", "potential"), DISCRIMINANTS, strict=True))


def run(arguments: Namespace) -> int:
    field = read_field(arguments)
    settings = _settings(arguments, field)
    wells, key = field.placed, key_wells(field, (), settings)
    facies = _named(find_facies(key, settings), arguments.names)
    tell(f"Clustered {', '.join(settings.curves)} in {', '.join(well.name for well in key)}.")
    for cluster, name in enumerate(facies.names):
        medians = zip(settings.curves, facies.model.signatures[1, cluster], strict=True)
        tell(f"{name}: {facies.model.shares[cluster]:.1%}, {', '.join(f'{curve} {x:.3g}' for curve, x in medians)}")
    for well in wells:
        if lacking := [curve for curve in settings.curves if not well.has(curve)]:
            tell(f"{well.name} has no facies, for lack of {', '.join(lacking)}.")
    table = Contingency.of(facies, wells, key, arguments.lithology) if arguments.lithology else None
    if table:
        tell(table.verdict())
    written = list(write_folder(arguments.out, facies_files(facies, wells, table)))
    tell(f"Wrote {len(written)} files to {arguments.out}.")
    return 0


def _settings(arguments: Namespace, field: Field) -> FaciesSettings:
    chosen = [field.well(name) for name in arguments.key_wells]
    if unplaced := [well.name for well in chosen if well.depth_unit is None]:
        raise InputError(f"{unplaced[0]} cannot be a key well without its depth unit. Give --assume-depth-unit.")
    return FaciesSettings(
        arguments.curves or usual_curves(chosen or field.wells),
        tuple(well.name for well in chosen),
        CLUSTERER_NAMES[arguments.clusterer],
        arguments.clusters,
        arguments.components,
        DISCRIMINANT_NAMES[arguments.discriminant],
        arguments.seed,
    )


def _named(facies: Facies, names: tuple[str, ...]) -> Facies:
    if names and len(names) != len(facies.names):
        raise InputError(
            f"--names gives {len(names)} names for {len(facies.names)} clusters. Run without it to see the clusters."
        )
    for cluster, name in enumerate(names):
        facies = facies.named(cluster, name)
    return facies
