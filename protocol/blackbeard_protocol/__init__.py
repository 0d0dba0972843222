"""The one definition of Blackbeard's wire, as pydantic models. Import from its modules."""
