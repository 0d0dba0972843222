"""The entry point. A subcommand's module is imported only when it is wanted."""

import sys
from importlib import import_module

import typer

from blackbeard_server.support.failure import Failure

COMMANDS = ("serve", "play", "lobby", "verify", "schema", "certify", "arena", "loadtest")


def main() -> None:
    named = [name for name in COMMANDS if name in sys.argv[1:2]]
    app = typer.Typer(
        help="A real-time server for the trick-taking card game Blackbeard.",
        add_completion=False,
        no_args_is_help=True,
        # Rich tracebacks can print locals, and those hold hands and secrets.
        pretty_exceptions_enable=False,
    )
    for name in named or COMMANDS:
        command: typer.Typer = import_module(f"blackbeard_tools.cli.{name}").app
        if len(command.registered_commands) == 1:
            command.registered_commands[0].name = name
            app.add_typer(command)
        else:
            app.add_typer(command, name=name)
    try:
        app(prog_name="blackbeard")
    except Failure as failure:
        sys.exit(f"blackbeard: {failure}")
