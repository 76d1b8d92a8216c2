"""Many wells in one download."""

import io
import zipfile
from collections.abc import Sequence

from pcu_core.export.las import las_bytes
from pcu_core.export.names import file_names
from pcu_core.study.result import WellResult


def las_zip(results: Sequence[WellResult], with_logs: bool = False) -> bytes:
    """A zip with a LAS file for each well."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, result in zip(file_names([each.well.name for each in results], ".las"), results, strict=True):
            archive.writestr(name, las_bytes(result, with_logs))
    return content.getvalue()
