"""Run it from the root as `python -m clients.generator`, or with a folder to write to."""

import sys
from pathlib import Path

from . import dart, javascript, manual, python
from .route import ROOT

FILES = {
    "clients/js/src/routes.js": javascript.source,
    "clients/dart/lib/src/routes.dart": dart.source,
    "clients/python/blackbeard_client/_routes.py": python.source,
    "docs/clients/calls.md": manual.source,
}

for name, source in FILES.items():
    path = Path(sys.argv[1] if sys.argv[1:] else ROOT, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source(), encoding="utf-8")
