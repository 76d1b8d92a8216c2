"""One HTML file that needs nothing else, and that its own policy forbids to ask for anything else."""

import gzip
from base64 import b64encode
from datetime import date
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import msgspec
import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined

from pcu_core.export.names import safe_name
from pcu_core.export.wording import PRODUCT


def render_page(template: str, **content: Any) -> bytes:
    return _environment().get_template(template).render(content, today=f"{date.today():%d %B %Y}").encode()


def packed(figure: go.Figure | dict[str, Any]) -> str:
    """Gzipped JSON in base 64: a quarter of the size, and nothing in it can be read as markup."""
    json = msgspec.json.encode(figure) if isinstance(figure, dict) else figure.to_json(validate=False).encode()
    return b64encode(gzip.compress(json, compresslevel=4)).decode()


@cache
def _environment() -> Environment:
    sources = (files("plotly") / "package_data" / "plotly.min.js", files(__package__) / "templates" / "figures.js")
    scripts = [source.read_text(encoding="utf-8") for source in sources]
    allowed = " ".join(f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" for script in scripts)
    policy = (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    loader = PackageLoader("pcu_core.export.report")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.globals.update(scripts=scripts, policy=policy, product=PRODUCT)
    environment.filters.update(packed=packed, safe_name=safe_name)
    return environment
