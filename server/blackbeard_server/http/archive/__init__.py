"""The routes that need the archive."""
