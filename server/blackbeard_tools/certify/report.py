"""A line for each requirement, and what an author needs to mend a failure."""

from textwrap import fill

from blackbeard_tools.certify.requirements import REQUIREMENTS, Requirement
from blackbeard_tools.certify.transcript import one_line
from blackbeard_tools.certify.trial import Failed

_NAME_WIDTH = max(map(len, REQUIREMENTS))
_INDENT = " " * 6


def headline(verdict: str, requirement: Requirement) -> str:
    return f"{verdict:4}  {requirement.name:{_NAME_WIDTH}}  {requirement.demand}"


def details(failed: Failed) -> str:
    lines = [paragraph(one_line(failed.finding)), paragraph(f"To mend it: {failed.remedy}")]
    for title, quoted in (("Frames:", failed.frames), ("Its last output:", failed.output)):
        if quoted:
            lines += [_INDENT + title, *(f"{_INDENT}  {line}" for line in quoted)]
    return "\n".join(lines) + "\n"


def paragraph(text: str) -> str:
    return fill(text, 100, initial_indent=_INDENT, subsequent_indent=_INDENT)
