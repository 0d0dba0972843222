"""What Redis holds for the archive: the work that it has yet to take."""
