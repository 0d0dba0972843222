"""Plays many tables on a deployment, for its operator to see what it can carry."""
