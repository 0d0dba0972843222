"""One fleet's long run. It is not in `__main__`, where a pool's new process would not find it."""

import asyncio
import json
import shutil
import tempfile
import time
from pathlib import Path
from traceback import format_exc

from tests.chaos.checker import PROMISES
from tests.chaos.run import run_chaos, tally


def run_and_report(store, **options):
    """Prints a report, and gives whether all was well."""
    folder, started = Path(tempfile.mkdtemp(prefix=f"blackbeard-chaos-{store}-")), time.monotonic()
    try:
        outcome = asyncio.run(run_chaos(folder, store=store, **options))
    except Exception:
        # One that does not unpickle would break the pool, and orphan the other fleets' servers.
        print(f"{store} stopped short. See {folder}", format_exc(), sep="\n", flush=True)
        return False

    took = f"{outcome.faults.total()} faults in {time.monotonic() - started:.0f} s"
    lines = [f"{store}: {len(outcome.games)} games and {took}"]
    lines.append(f"  {'tournaments':20}{len(outcome.tournaments):>8,}")
    for name, count in (*sorted(outcome.faults.items()), *sorted(tally(outcome.games).items())):
        lines.append(f"  {name.replace('_', ' '):20}{count:>8,}")
    for promise, words in PROMISES.items():
        broken = [finding for finding in outcome.findings if finding.promise == promise]
        tables_hit = len({finding.table for finding in broken})
        lines.append(f"{words}: {f'BROKEN at {tables_hit} tables' if broken else 'held'}")
        lines += (f"  {finding.table}: {finding.detail}" for finding in broken[:3])
    lines += f"Failures in the nodes' logs: {len(outcome.complaints)}", *outcome.complaints[:3]

    if failed := outcome.findings or outcome.complaints:
        (folder / "games.json").write_text(json.dumps(outcome.games))
        lines.append(f"The histories and logs are in {folder}")
    else:
        shutil.rmtree(folder)
    print(*lines, "", sep="\n", flush=True)
    return not failed
