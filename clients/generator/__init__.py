"""Writes each library's HTTP calls, and their page of the manual, from the list in `routes.py`."""
