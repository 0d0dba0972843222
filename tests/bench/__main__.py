"""`python -m tests.bench`: Blackbeard beside boardgame.io and Colyseus.

See docs/operators/performance.md.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import sys
import time
from pathlib import Path

import uvloop

from blackbeard_server.support.failure import Failure
from tests.bench import machine
from tests.bench.contenders import CONTENDERS
from tests.bench.million import million_table
from tests.bench.report import number, preamble, scenario_table, summarise
from tests.bench.scenarios import SCENARIOS
from tests.bench.targets import targets_table
from tests.bench.window import Plan

_FILES_NEEDED = 11_000
_OVERRUN_SECONDS = 120


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("-s", "--scenario", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    add("-c", "--contender", nargs="+", choices=CONTENDERS, help="default: each scenario's own")
    add("--runs", type=int, default=3, help="each on a fresh server (default: 3)")
    add("--seconds", type=float, default=4, help="of measured play in a run (default: 4)")
    add("--warm-up", type=float, help="seconds of play before that (default: 1; on Node, 4)")
    add("--scale", type=float, default=1, help="of every count of tables, for a trial")
    add("--minutes", type=float, default=17, help="after which it stops short (default: 17)")
    add("--json", type=Path, metavar="FILE", help="also write every run's figures here")
    add(
        "--profile",
        type=Path,
        metavar="FILE",
        help="record the last run with py-spy: a flame graph if FILE is .svg, else folded stacks",
    )
    return parser.parse_args()


def claim_machine():
    if machine.SERVER_CORE == machine.LOAD_CORE:
        raise Failure("The benchmark needs two cores.")
    os.sched_setaffinity(0, {machine.LOAD_CORE})  # Redis inherits it.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < _FILES_NEEDED:
        raise Failure(f"The benchmark needs {_FILES_NEEDED} open files, and may have {most}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # Its pauses would count as the server's latency. It is run between runs.


async def run_once(scenario, server, plan, deadline):
    seconds = min(plan.warm_up + plan.seconds + _OVERRUN_SECONDS, deadline - time.monotonic())
    async with asyncio.timeout(seconds), server.running():
        return await scenario.run(server, plan)


def run_scenario(name, arguments, deadline):
    """Contenders take turns, so that a slow spell on the machine is shared between them."""
    scenario = SCENARIOS[name]
    runs = {contender: [] for contender in scenario.entrants(arguments.contender)}
    for contender in list(runs) * arguments.runs:
        if time.monotonic() > deadline:
            break
        server, started = CONTENDERS[contender].make(), time.monotonic()
        warm_up = server.warm_up if arguments.warm_up is None else arguments.warm_up
        plan = Plan(arguments.seconds, warm_up, arguments.scale, arguments.profile)
        try:
            figures = uvloop.run(run_once(scenario, server, plan, deadline))
            runs[contender].append(figures)
            outcome = " ".join(f"{key}={number(figures[key])}" for key in scenario.columns)
        except* TimeoutError:
            outcome = "FAILED: out of time"
        except* (Failure, OSError) as errors:
            outcome = f"FAILED: {errors.exceptions[0]}"
        gc.collect()
        took = time.monotonic() - started
        print(f"[{name}, {contender}, {took:.0f} s] {outcome}", file=sys.stderr)
    return runs


def main():
    arguments, started = read_arguments(), time.monotonic()
    claim_machine()
    print(preamble(arguments), end="\n\n", flush=True)
    every_run, results, short = {}, {}, []
    for name in arguments.scenario:
        runs = every_run[name] = run_scenario(name, arguments, started + arguments.minutes * 60)
        short += [f"{name} ({who})" for who, done in runs.items() if len(done) < arguments.runs]
        results[name] = {who: summarise(done) for who, done in runs.items() if done}
        if results[name]:
            print(scenario_table(SCENARIOS[name], results[name], arguments.runs), flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps(every_run, indent=2))
    print(*filter(None, [targets_table(results), million_table(results)]), sep="\n", flush=True)
    print(f"Took {(time.monotonic() - started) / 60:.1f} minutes.", file=sys.stderr)
    if short:
        raise Failure(f"A run failed or time ran out in: {', '.join(short)}.")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
