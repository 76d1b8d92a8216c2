"""The files of the facies and of a search for anomalies. The pages and the commands both make them here."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from pcu_core.arrays import Floats, Ints
from pcu_core.export.deliverables import Files
from pcu_core.export.las import write_las
from pcu_core.export.names import file_names
from pcu_core.export.tables import csv_bytes
from pcu_core.study.anomalies.search import Search
from pcu_core.study.facies.model import NO_FACIES, Facies
from pcu_core.study.facies.tables import Contingency, bed_rows, signature_rows
from pcu_core.wells.well import Curve, Well

BED_COLUMNS = ("WELL", "TOP", "BASE", "UNIT")


def facies_files(facies: Facies, wells: Sequence[Well], contingency: Contingency | None = None) -> Files:
    def beds() -> bytes:
        return csv_bytes([row for well in wells for row in bed_rows(facies, well)], (*BED_COLUMNS, "FACIES"))

    files = {"facies.csv": lambda: csv_bytes(signature_rows(facies)), "facies beds.csv": beds}
    if contingency:
        files["contingency.csv"] = lambda: csv_bytes(contingency.rows())
    return files | _las_files("facies", wells, partial(_facies_las, facies))


def anomaly_files(search: Search, wells: Sequence[Well]) -> Files:
    def intervals() -> bytes:
        rows = [row for well in wells for row in search.interval_rows(well)]
        return csv_bytes(rows, (*BED_COLUMNS, "PEAK_SCORE", "PAY_SAMPLES"))

    files = {
        "anomalies.csv": lambda: csv_bytes([search.well_row(well) for well in wells]),
        "anomaly intervals.csv": intervals,
    }
    return files | _las_files("anomalies", wells, partial(_anomaly_las, search))


def _las_files(folder: str, wells: Sequence[Well], make: Callable[[Well], bytes]) -> dict[str, Callable[[], bytes]]:
    names = file_names([well.name for well in wells], ".las")
    return {f"{folder}/{name}": partial(make, well) for name, well in zip(names, wells, strict=True)}


def _facies_las(facies: Facies, well: Well) -> bytes:
    """The codes are the same in every well, whichever facies it has."""
    curves = [
        Curve("FACIES", "", _from_one(facies.codes(well)), "Electrofacies, named under Other"),
        Curve("FACIES_CLUSTER", "", _from_one(facies.model.clusters(well)), "Cluster, before merging"),
    ]
    legend = "; ".join(f"{code} = {name}" for code, name in enumerate(facies.classes, 1))
    return write_las(well, curves, note=f"FACIES {legend}")


def _from_one(codes: Ints) -> Floats:
    return np.where(codes == NO_FACIES, np.nan, codes + 1)


def _anomaly_las(search: Search, well: Well) -> bytes:
    curves = [
        Curve("ANOMALY_SCORE", "", search.scorer.scores(well).round(4), "The higher, the more anomalous"),
        Curve("ANOMALY_FLAG", "", search.flags(well), f"Score above {search.threshold:.4f}"),
    ]
    settings = search.settings
    return write_las(well, curves, note=f"Anomalies of {', '.join(settings.curves)}, by detector {settings.method}.")
