"""The routes for an app with no backend: sign-in, the session, devices and links."""
