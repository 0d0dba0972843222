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
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from blackbeard_server.support.failure import Failure
from tests.bench import machine
from tests.bench.contenders import CONTENDERS
from tests.bench.ratios import ratios_table
from tests.bench.report import number, preamble, scenario_table, summarise
from tests.bench.scenarios import SCENARIOS
from tests.bench.sizing import sizing_table
from tests.bench.window import Plan

_FILES_NEEDED = 17_000
_OVERRUN_SECONDS = 120


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("-s", "--scenario", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    add("-c", "--contender", nargs="+", choices=CONTENDERS, help="default: each scenario's own")
    add("--windows", type=int, default=7, help="of play, for each contender (default: 7)")
    add("--seconds", type=float, default=1.5, help="in a window (default: 1.5)")
    add("--runs", type=int, default=1, help="of other scenarios, on fresh servers (default: 1)")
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


def plan_for(server, arguments):
    warm_up = server.warm_up if arguments.warm_up is None else arguments.warm_up
    return Plan(arguments.seconds, warm_up, arguments.scale, arguments.profile)


async def run_windows(scenario, runs, arguments, deadline):
    """All the contenders stay up, and are loaded in turn."""
    async with asyncio.timeout(deadline - time.monotonic()), AsyncExitStack() as stack:
        servers = {contender: CONTENDERS[contender].make() for contender in runs}
        for server in servers.values():
            await stack.enter_async_context(server.running())
        windows = {
            contender: await scenario.run(server, plan_for(server, arguments))
            for contender, server in servers.items()
        }
        for contender in list(runs) * arguments.windows:
            gc.collect()
            runs[contender].append(await windows[contender]())


def run_scenario(name, arguments, deadline):
    """Contenders take turns, so that a slow spell on the machine is shared between them."""
    scenario = SCENARIOS[name]
    runs = {contender: [] for contender in scenario.entrants(arguments.contender)}
    if scenario.windows:
        try:
            uvloop.run(run_windows(scenario, runs, arguments, deadline))
        except* (Failure, OSError) as errors:
            print(f"[{name}] FAILED: {errors.exceptions[0]!r}", file=sys.stderr)
        return runs
    for contender in list(runs) * arguments.runs:
        if time.monotonic() > deadline:
            break
        server, started = CONTENDERS[contender].make(), time.monotonic()
        plan = plan_for(server, arguments)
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
        due = arguments.windows if SCENARIOS[name].windows else arguments.runs
        short += [f"{name} ({who})" for who, done in runs.items() if len(done) < due]
        results[name] = {who: summarise(done) for who, done in runs.items() if done}
        if results[name]:
            print(scenario_table(SCENARIOS[name], results[name], due), flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps(every_run, indent=2))
    print(*filter(None, [ratios_table(every_run), sizing_table(results)]), sep="\n", flush=True)
    print(f"Took {(time.monotonic() - started) / 60:.1f} minutes.", file=sys.stderr)
    if short:
        raise Failure(f"A run failed or time ran out in: {', '.join(short)}.")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
