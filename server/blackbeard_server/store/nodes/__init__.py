"""The store's own facts, and the nodes that share it."""
