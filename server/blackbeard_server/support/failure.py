"""An expected failure of a command."""


class Failure(Exception):
    """Its message is one line that tells the operator what is wrong and what to do."""
