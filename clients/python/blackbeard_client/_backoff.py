"""How long to wait before trying again."""

import random

_FIRST_SECONDS = 0.2
_LONGEST_SECONDS = 5.0


def backoff(failures: int) -> float:
    """Doubles with each failure. The jitter keeps a node's clients from returning as one."""
    ceiling = min(_FIRST_SECONDS * 2.0 ** min(failures, 16), _LONGEST_SECONDS)
    return random.uniform(ceiling / 4, ceiling)
