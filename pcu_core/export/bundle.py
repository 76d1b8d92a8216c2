"""Many wells in one download."""

from collections.abc import Sequence
from functools import partial

from pcu_core.export.deliverables import zipped
from pcu_core.export.las import las_bytes
from pcu_core.export.names import file_names
from pcu_core.study.result import WellResult


def las_zip(results: Sequence[WellResult], with_logs: bool = False) -> bytes:
    """A zip with a LAS file for each well."""
    names = file_names([result.well.name for result in results], ".las")
    return zipped({name: partial(las_bytes, result, with_logs) for name, result in zip(names, results, strict=True)})
