"""Copies a store to a file and back, in a form that any engine and topology can take."""
