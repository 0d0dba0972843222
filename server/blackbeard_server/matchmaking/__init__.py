"""Who sits where: creating, joining, quick match and rematch."""
