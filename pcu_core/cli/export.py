"""`pcu export`: write what the Export page offers, from a saved project."""

from argparse import Namespace

from tqdm import tqdm

from pcu_core.cli.notices import tell
from pcu_core.export.deliverables import Deliverables
from pcu_core.export.delivery_folder import write_folder
from pcu_core.export.pdf.sheets import Printing
from pcu_core.study.storage import load_project


def run(arguments: Namespace) -> int:
    printing = Printing(arguments.scale)
    deliverables = Deliverables.of(load_project(arguments.project), arguments.wells)
    files = deliverables.files(printing, arguments.with_logs)
    written = list(tqdm(write_folder(arguments.out, files), total=len(files), unit="file", disable=None, leave=False))
    tell(f"Wrote {len(written)} files. Start with {arguments.out / written[0]}.")
    return 0
