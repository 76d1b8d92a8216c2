"""`pcu recipe`: print how a project was made."""

import json
from argparse import Namespace

from pcu_core.study.recipe import recipe
from pcu_core.study.storage import load_project


def run(arguments: Namespace) -> int:
    print(json.dumps(recipe(load_project(arguments.project)), indent=2))
    return 0
