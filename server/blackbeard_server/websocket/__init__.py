"""Websocket connections: the handshake, limits, identity and requests."""
