"""The entry point. A subcommand's module is imported only when it is wanted."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from blackbeard_server.support.failure import Failure
from blackbeard_server.support.version import VERSION

COMMANDS = (
    *("serve", "play", "lobby", "test-push", "backup", "restore"),
    *("verify", "review", "schema", "certify", "arena", "loadtest"),
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"blackbeard {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """The options that come before a command."""


def main() -> None:
    named = [name for name in COMMANDS if name in sys.argv[1:2]]
    app = typer.Typer(
        help="A real-time server for the trick-taking card game Blackbeard.",
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        # Rich tracebacks can print locals, and those hold hands and secrets.
        pretty_exceptions_enable=False,
    )
    for name in named or COMMANDS:
        module = import_module(f"blackbeard_tools.cli.{name.replace('-', '_')}")
        command: typer.Typer = module.app
        if len(command.registered_commands) == 1:
            command.registered_commands[0].name = name
            app.add_typer(command)
        else:
            app.add_typer(command, name=name)
    try:
        app(prog_name="blackbeard")
    except Failure as failure:
        sys.exit(f"blackbeard: {failure}")
