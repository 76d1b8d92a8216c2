"""`pcu app`: serve the web app."""

import os
import runpy
import sys
from argparse import Namespace

from pcu_core.errors import InputError
from pcu_core.site_folder import SITE


def run(arguments: Namespace) -> int:
    if arguments.port > 65535:
        raise InputError(f"There is no port {arguments.port}. Give one up to 65535.")
    if arguments.host_names:
        os.environ["PCU_HOST_NAMES"] = ",".join(arguments.host_names)
    options = [f"--server.port={arguments.port}", f"--server.address={arguments.address}"]
    if arguments.address not in ("0.0.0.0", "::"):
        options.append(f"--browser.serverAddress={arguments.address}")
    sys.argv = ["streamlit", "run", str(SITE / "app.py"), *options, *["--server.headless=true"] * arguments.no_browser]
    runpy.run_module("streamlit", run_name="__main__")
    return 0
