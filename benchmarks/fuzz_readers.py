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
from pathlib import Path

import numpy as np
import xlsxwriter

from benchmarks.data import ROOT, SHARED
from pcu_core.cli.convert import write_table
from pcu_core.errors import InputError
from pcu_core.wells.reading import read_files
from pcu_core.wells.tables import read_ranges, read_tops

HANG_SECONDS = 90  # longer than a native reader is given, twice over
FIXTURES = ROOT / "tests" / "wells" / "fixtures"
PUBLIC_DLIS = SHARED / "data" / "volve" / "as-delivered" / "15_9-F-15 C" / "WLC_PETRO_COMPUTED_OUTPUT_1.DLIS"
SHARES = {".las": 6, ".csv .tsv": 6, ".dlis": 4, ".xlsx": 2, ".xls": 1, ".zip": 1}
TABLES = {
    "logs.csv": "Field A\nWELL,DEPTH,GR,NPHI,LITH\n,m,API,%,\nA-1,100,50,20,sand\nA-1,100.5,,25,shale\nB-2,90,70,30,\n",
    "logs.tsv": "Depth (ft)\tRHOB\tRT\n1000,5\t2,31\t1 200,5\n1001\t-999,25\t14\n1001,5\t2,4\t12\n",
    "tops.csv": "WELL;PICK;MD [m]\nA-1;Brent Top;100,5\nA-1;Brent Base;120\nB-2;Brent Top;95\n",
    "ranges.csv": 'WELL,TOP,BASE,UNIT,RESULT\nA-1,100,101.5,m,"oil, gas"\nB-2,300,310,ft,water\nTotal,400,411.5,,\n',
}
SPLINTERS = [
    *(b"\n", b"\r", b"\0", b"\t", b" ", b",", b";", b'"', b"#", b"~", b".", b":", b"-", b"|", b"(", b"\xff", b"\xc3"),
    *(b"\n~A\n", b"\n~C\n", b"-999.25", b"1e400", b"nan", b"inf", b"1e-320", b"9" * 30, b"DEPTH", b"TOP", b"YES"),
]


def seeds() -> dict[str, bytes]:
    paths = [*sorted((ROOT / "tests" / "fixtures" / "las").glob("*.las")), *sorted(FIXTURES.glob("synthetic.*"))]
    files = {path.name: path.read_bytes() for path in paths}
    files |= {name: text.encode() for name, text in TABLES.items()}
    return files | {
        "book.xlsx": _workbook(),
        "field.zip": _zipped({name: files[name] for name in ("v12.las", *TABLES)}),
    }


def mutations(files: dict[str, bytes], count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Half the zips and XLSX workbooks are damaged inside, past their checksums."""
    rng = random.Random(seed)
    groups = [[name for name in files if Path(name).suffix in suffixes.split()] for suffixes in SHARES]
    for group in rng.choices(groups, list(SHARES.values()), k=count):
        name = rng.choice(group)
        if files[name].startswith(b"PK") and rng.random() < 0.5:
            with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
                inner = {member: archive.read(member) for member in archive.namelist()}
            member = rng.choice(list(inner))
            yield name, _zipped(inner | {member: _mutated(inner[member], rng)})
        elif name.endswith((".dlis", ".xls")) and rng.random() < 0.8:
            yield name, _overwritten(files[name], rng)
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
    except InputError as error:
        return _refusal(str(error))
    for well in wells:
        assert len(well.depth) and np.isfinite(well.depth).all() and (np.diff(well.depth) > 0).all()
        assert all(len(curve.values) == len(well.depth) for curve in well.curves)
    return _refusal(str(reading.refusals)) if reading.refusals else "read"


def _refusal(message: str) -> str:
    return "contained" if "its reader gave up" in message else "refused"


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


def _overwritten(data: bytes, rng: random.Random) -> bytes:
    """Binary records keep their lengths, so that the reader gets past the first. What describes them comes early."""
    damaged = bytearray(data)
    for _ in range(rng.choice([1, 2, 5])):
        damaged[rng.randrange(min(len(data), rng.choice([2000, 8000])))] = rng.choice([0, 127, 255, rng.randrange(256)])
    return bytes(damaged)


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
    files = seeds() | ({"public.dlis": PUBLIC_DLIS.read_bytes()} if PUBLIC_DLIS.exists() else {})
    for number, (name, data) in enumerate(mutations(files, arguments.inputs, arguments.seed)):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        start = time.perf_counter()
        try:
            counts[outcome(name, data)] += 1
        except KeyboardInterrupt:
            raise
        except BaseException:  # a panic in a Rust library is no Exception
            counts["faults"] += 1
            if (place := "".join(traceback.format_tb(sys.exc_info()[2])[-2:])) not in faults:
                faults.add(place)
                print(f"Input {number}, from {name}:\n{traceback.format_exc(limit=-3)}", flush=True)
        slowest = max(slowest, time.perf_counter() - start)
    faulthandler.cancel_dump_traceback_later()
    print(f"{counts['read']} read, {counts['refused']} refused, {counts['faults']} faults; slowest {slowest:.2f} s")
    print(f"{counts['contained']} more crashed, hung or exhausted a native reader, and were refused")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
