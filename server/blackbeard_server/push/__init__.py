"""Pushes to players who are not looking: Web Push and FCM."""
