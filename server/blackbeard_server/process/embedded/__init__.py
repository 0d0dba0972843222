"""A real Redis or Valkey, run as our child, for a server that was given no URL."""

from blackbeard_server.process.embedded.supervisor import embedded_store, running_url

__all__ = ["embedded_store", "running_url"]
