"""Sign-in by OpenID Connect: a way back to a guest that needs nothing written down."""
