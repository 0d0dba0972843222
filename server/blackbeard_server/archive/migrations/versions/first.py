"""The schema of release 1.2. A new database is made from `schema.py`, so nothing leads here."""

revision = "1"
down_revision = None
