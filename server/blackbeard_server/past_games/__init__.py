"""What a node does with the archive: it fills it, searches it, and makes games void."""
