"""Plays an author's client through a proxy that misbehaves. The server knows nothing of it."""
