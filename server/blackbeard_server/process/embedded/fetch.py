"""`python -m ...fetch SPEC FOLDER` installs a conda-forge package in FOLDER/prefix."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fetch(spec: str, folder: Path) -> None:
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=folder / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, folder / "prefix", cache_dir=folder / "packages", show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(fetch(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # rattler's errors share no base class
        what, *causes = " ".join(str(error).split()).rstrip(".").split(" Caused by: ")
        print(what, *causes[-1:], sep=": ", file=sys.stderr, flush=True)
        status = 1
    # rattler's threads may still call into the interpreter as it shuts down.
    os._exit(status)
