"""`blackbeard schema`."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Typer

from blackbeard_protocol.asyncapi import asyncapi
from blackbeard_protocol.reference import reference_page
from blackbeard_protocol.schema import as_text, json_schema

app = Typer(add_completion=False)


class Form(StrEnum):
    JSON_SCHEMA = "json-schema"
    ASYNCAPI = "asyncapi"
    REFERENCE = "reference"


@app.command()
def schema(
    form: Annotated[
        Form, Argument(help="JSON Schema, AsyncAPI 3, or a reference in Markdown.")
    ] = Form.JSON_SCHEMA,
) -> None:
    """Print the websocket's contract, to generate a client's classes from."""
    if form is Form.REFERENCE:
        sys.stdout.write(reference_page())
    else:
        sys.stdout.write(as_text(asyncapi() if form is Form.ASYNCAPI else json_schema()))
