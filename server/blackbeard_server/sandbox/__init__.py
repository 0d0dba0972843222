"""Tables whose cards are chosen, for client authors' tests and for lessons."""

from blackbeard_server.sandbox.rigging import check_lesson, is_rigged, rig_table

__all__ = ["check_lesson", "is_rigged", "rig_table"]
