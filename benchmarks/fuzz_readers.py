"""Feed the readers seeded mutations of small files. Each must give a result or a refusal, and quickly.

python -m benchmarks.fuzz_readers [--inputs 20000] [--seed 0]
"""

import argparse
import faulthandler
import io
import random
import sys
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

import numpy as np
import xlsxwriter

from benchmarks.data import ROOT
from pcu_core.cli.convert import write_table
from pcu_core.errors import InputError
from pcu_core.wells.reading import read_files
from pcu_core.wells.tables import read_ranges, read_tops

HANG_SECONDS = 30
TABLES = {
    "logs.csv": "Field A\nWELL,DEPTH,GR,NPHI,LITH\n,m,API,%,\nA-1,100,50,20,sand\nA-1,100.5,,25,shale\nB-2,90,70,30,\n",
    "logs.tsv": "Depth (ft)\tRHOB\tRT\n1000,5\t2,31\t1 200,5\n1001\t-999,25\t14\n1001,5\t2,4\t12\n",
    "tops.csv": "WELL;PICK;MD [m]\nA-1;Brent Top;100,5\nA-1;Brent Base;120\nB-2;Brent Top;95\n",
    "ranges.csv": 'WELL,TOP,BASE,UNIT,RESULT\nA-1,100,101.5,m,"oil, gas"\nB-2,300,310,ft,water\n',
}
SPLINTERS = [
    *(b"\n", b"\r", b"\0", b"\t", b" ", b",", b";", b'"', b"#", b"~", b".", b":", b"-", b"|", b"(", b"\xff", b"\xc3"),
    *(b"\n~A\n", b"\n~C\n", b"-999.25", b"1e400", b"nan", b"inf", b"1e-320", b"9" * 30, b"DEPTH", b"TOP", b"YES"),
]


def seeds() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted((ROOT / "tests" / "fixtures" / "las").glob("*.las"))}
    files |= {name: text.encode() for name, text in TABLES.items()}
    return files | {
        "book.xlsx": _workbook(),
        "field.zip": _zipped({name: files[name] for name in ("v12.las", *TABLES)}),
    }


def mutations(count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Half the zips and workbooks are damaged inside, past their checksums."""
    rng, files = random.Random(seed), seeds()
    groups = [[name for name in files if name.endswith(".las")]] * 3 + [list(TABLES)] * 3 + [["book.xlsx", "field.zip"]]
    for _ in range(count):
        name = rng.choice(rng.choice(groups))
        if files[name].startswith(b"PK") and rng.random() < 0.5:
            with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
                inner = {member: archive.read(member) for member in archive.namelist()}
            member = rng.choice(list(inner))
            yield name, _zipped(inner | {member: _mutated(inner[member], rng)})
        else:
            yield name, _mutated(files[name], rng)


def outcome(name: str, data: bytes) -> str:
    """Whether the file is read or refused. Any other exception, or a well that breaks its promises, is a fault."""
    try:
        if name in ("tops.csv", "ranges.csv"):
            (read_tops if name == "tops.csv" else read_ranges)((name, data))
        reading = read_files([(name, data)])
        wells = reading.wells("m")
        write_table(wells, "ft", io.BytesIO())
    except InputError:
        return "refused"
    for well in wells:
        assert len(well.depth) and np.isfinite(well.depth).all() and (np.diff(well.depth) > 0).all()
        assert all(len(curve.values) == len(well.depth) for curve in well.curves)
    return "refused" if reading.refusals else "read"


def _mutated(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, span = rng.randrange(len(data) + 1), rng.choice([1, 3, 20, 200])
        lines = data.split(b"\n")
        lines.insert(rng.randrange(len(lines)), rng.choice(lines))
        lines.pop(rng.randrange(len(lines)))
        data = rng.choice(
            [
                data[:at] + rng.choice(SPLINTERS) + data[at:],
                data[:at] + rng.choice(SPLINTERS) + data[at + span :],
                data[:at] + rng.randbytes(1) + data[at + 1 :],
                data[:at] + data[at + span :],
                data[:at] + data[at : at + span] * rng.choice([2, 50]) + data[at:],
                data[:at],
                data.replace(data[at : at + 1] or b" ", rng.choice(SPLINTERS)),
                b"\n".join(lines),
            ]
        )
    return data


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _workbook() -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2020, 1, 1)})
        sheet = book.add_worksheet()
        for number, row in enumerate([["WELL", "DEPTH (m)", "GR"], ["A-1", 100, 50.5], ["A-1", 100.5, 60]]):
            sheet.write_row(number, 0, row)
    return buffer.getvalue()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    faults: set[str] = set()
    slowest = 0.0
    for number, (name, data) in enumerate(mutations(arguments.inputs, arguments.seed)):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        start = time.process_time()
        try:
            counts[outcome(name, data)] += 1
        except KeyboardInterrupt:
            raise
        except BaseException:  # a panic in a Rust library is no Exception
            counts["faults"] += 1
            if (place := "".join(traceback.format_tb(sys.exc_info()[2])[-2:])) not in faults:
                faults.add(place)
                print(f"Input {number}, from {name}:\n{traceback.format_exc(limit=-3)}", flush=True)
        slowest = max(slowest, time.process_time() - start)
    faulthandler.cancel_dump_traceback_later()
    print(f"{counts['read']} read, {counts['refused']} refused, {counts['faults']} faults; slowest {slowest:.2f} s")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
