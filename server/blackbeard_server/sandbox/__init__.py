"""Tables whose cards are chosen, for client authors' tests."""

from blackbeard_server.sandbox.rigging import is_rigged, rig_table

__all__ = ["is_rigged", "rig_table"]
