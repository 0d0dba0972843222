"""What runs tables on a node: it decides changes, commits them and tells the watchers."""
