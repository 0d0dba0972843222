"""Structured logs on stderr. No line may hold a hand, a seed or a token."""

import logging
import sys

import structlog
from structlog.typing import EventDict

from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings


class OnceAMinute:
    """Drops a table's repeated error. A broken table is tried again every few seconds."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.now()
        self._said: set[tuple[str, str]] = set()

    def __call__(self, _logger: object, _method: str, line: EventDict) -> EventDict:
        if line["level"] == "error" and "table" in line:
            if self._clock.now() - self._since >= 60_000:
                self._since, self._said = self._clock.now(), set()
            if (trouble := (line["event"], line["table"])) in self._said:
                raise structlog.DropEvent
            self._said.add(trouble)
        return line


def configure_logging(settings: Settings) -> None:
    as_text = settings.log_format == "text" or (
        settings.log_format == "auto" and sys.stderr.isatty()
    )
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    # Tracebacks are plain, because rich ones show locals. Values are shown as literals, so that
    # a user's text cannot forge a line or drive the terminal.
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer(
            repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
        )
        if as_text
        else structlog.processors.JSONRenderer()
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.format_exc_info,
                renderer,
            ],
        )
    )
    # Libraries stay at warning: below it, they log whole frames and commands.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("blackbeard_server").setLevel(settings.log_level.upper())
    # redis-py reports each failed attempt; an outage gets one line from us instead.
    logging.getLogger("redis").setLevel(logging.CRITICAL)
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *stamps,
            OnceAMinute(Clock()),
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
