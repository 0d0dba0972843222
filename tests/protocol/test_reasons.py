from typing import get_args

import pytest

from blackbeard_protocol.errors import REASONS, Reason, Refusal
from blackbeard_protocol.reading import read_request
from blackbeard_protocol.reference import reference_page


def test_the_reference_gives_each_reason_a_meaning():
    assert set(REASONS) == set(get_args(Reason))
    page = reference_page()
    assert all(
        f"| `{word}` | `{code}` | {text} |" in page for word, (code, text) in REASONS.items()
    )


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 33, "name_too_long"),
        ("  ", "name_invisible"),
        ("\u200b\u3164", "name_invisible"),
        ("a\u202eb", "name_invisible"),
        (7, None),
    ],
)
def test_a_refused_name_says_why(name, reason):
    with pytest.raises(Refusal) as refused:
        read_request({"type": "hello", "protocol": 1, "name": name})
    assert (refused.value.field, refused.value.reason) == ("name", reason)
