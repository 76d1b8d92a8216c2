"""The curve families: which mnemonics and units belong to each, and which values are possible."""

import math
import re
from dataclasses import dataclass

from pcu_core.arrays import Floats


@dataclass(frozen=True)
class Conversion:
    """The way to a standard unit: ``factor × value``, or ``factor ÷ value`` when inverted."""

    spellings: str  # unit keys, the usual one first
    factor: float = 1.0
    inverted: bool = False

    def apply(self, values: Floats) -> Floats:
        return self.factor / values if self.inverted else self.factor * values

    def __str__(self) -> str:
        if self.inverted:
            return f"{self.factor:g} ÷ value"
        return "" if self.factor == 1 else f"× {self.factor:g}"


@dataclass(frozen=True)
class Family:
    """One measurement under all its names."""

    title: str
    unit: str
    taken: str  # mnemonics that are mapped without asking, best first
    offered: str = ""  # mnemonics that the user may well choose
    conversions: tuple[Conversion, ...] = ()
    valid: tuple[float, float] = (-math.inf, math.inf)
    typical: tuple[float, float] | None = None  # a well's median, which decides a doubtful unit; default: valid
    least_peak: float = -math.inf  # a curve that never reaches this has been divided once too often


_DENSITY = (
    Conversion("g/cm3 g/c3 g/cc gm/cc gr/cc gm/cm3 gr/cm3 gcc gcm3 г/см3"),
    Conversion("kg/m3 k/m3 kgm3 кг/м3", 0.001),
)
_DIAMETER = (Conversion('in inch inches ins "'), Conversion("mm мм", 1 / 25.4), Conversion("cm см", 1 / 2.54))

FAMILIES: dict[str, Family] = {
    "GR": Family(
        "Gamma ray",
        "gAPI",
        taken="GR GRC GR_EDTC ECGR HGR GRGC GAM GR_ARC GAMMA_RAY",
        offered="SGR HSGR CGR GAMMA API",
        conversions=(Conversion("gapi api apigr"),),
        valid=(0, 2000),
    ),
    "RHOB": Family(
        "Bulk density",
        "g/cm3",
        taken="RHOB RHOZ DEN ZDEN HDEN RHO8 ROBB DENB BULK_DENSITY",
        offered="DENS DENSITY",
        conversions=_DENSITY,
        valid=(1.0, 3.5),
    ),
    "NPHI": Family(
        "Neutron porosity",
        "v/v",
        taken="NPHI TNPH NEU NPOR CN CNC HNPO NEUTRON_POROSITY",
        offered="NPHI_SAN APLC BPHI CNL SNP NEUTRON",
        conversions=(
            Conversion("v/v dec decp decimal frac fraction m3/m3 ft3/ft3 v/vdecimal cfcf vol/vol"),
            Conversion("% pu lpu spu dpu pct perc percent", 0.01),
        ),
        valid=(-0.15, 1.0),
        typical=(-0.15, 1.5),
        least_peak=0.01,
    ),
    "DTC": Family(
        "Compressional slowness",
        "us/ft",
        taken="DTC DT DTCO AC DT4P DT24 DTP",
        offered="DTLN SONIC VP",
        conversions=(
            Conversion("us/ft us/f usec/ft usec/f uspf"),
            Conversion("us/m usec/m мкс/м", 0.3048),
            Conversion("m/s m/sec", 304_800, inverted=True),
            Conversion("ft/s f/s ft/sec", 1e6, inverted=True),
            Conversion("km/s", 304.8, inverted=True),
        ),
        valid=(35, 250),
        typical=(35, 180),
    ),
    "LLD": Family(
        "Deep resistivity",
        "ohm.m",
        taken="LLD RT RDEP ILD RESD RD RLA5 AT90 AF90 HLLD RILD DEEP_RESISTIVITY",
        offered="P40H A40H RPCEHM RESISTIVITY CILD",
        conversions=(
            Conversion("ohmm ohm/m ohm ohms ohmm2/m омм"),
            Conversion("ms/m mmho/m mmho mmhos mmhos/m mmo/m", 1000, inverted=True),
            Conversion("s/m mho/m", inverted=True),
        ),
        valid=(1e-9, 1e5),
    ),
    "CALI": Family("Caliper", "in", "CALI HCAL CAL CALS CALIPER", "C1 C2", _DIAMETER, valid=(1, 50)),
    "BS": Family("Bit size", "in", "BS BIT_SIZE", "BIT", _DIAMETER, valid=(1, 50)),
    "DRHO": Family("Density correction", "g/cm3", "DRHO DENC HDRA ZCOR", "", _DENSITY, valid=(-2, 2)),
    "PAY": Family("Pay flag", "", "PAY PAY_FLAG NET_PAY", "PERF_FLAG HC_FLAG"),
    "TVD": Family("True vertical depth", "", "TVD TVDKB TVDRKB TVDRT"),  # kept in the well's depth unit
}

LOG_FAMILIES = ("GR", "RHOB", "NPHI", "DTC", "LLD")

_INTERPRETED = re.compile(
    r"S[WOGH](E|T|I|IR|IRR|A|C|B|AR|ARCH|ARCHIE|SIM|IND)?|SXO[ET]?|BV[WOH][ETI]?|BWV|HCPV"
    r"|PHI([EFT]C?)?|PIG[EN]|POR[DET]?|POROSITY|SATURATION|V(SH|CL)\w*|VSAND|VCOAL|K(LOG|LHC|INT|AIR|TIM)\w*|PERM\w*"
    r"|\w*FLAG|\w*PAY\w*|NET|NTG|PERF|RES(ERVOIR)?NET|RESERVOIR|SAND|COAL|LITH\w*|\w*FACIES|ZONE|LABEL|TARGET"
)


def is_interpreted(name: str) -> bool:
    """Whether a curve is someone's interpretation, which may give the target away, and not a measurement.

    >>> [is_interpreted(name) for name in ("SW", "phif", "SAND_FLAG", "VSH_GR", "NPHI", "PEF")]
    [True, True, True, True, False, False]
    """
    return any(_INTERPRETED.fullmatch(word) for word in re.findall(r"[A-Z]+", name.upper()))
