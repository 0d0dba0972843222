"""A real Redis or Valkey, run as our child, for a server that was given no URL."""
