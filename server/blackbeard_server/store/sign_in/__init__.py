"""Which identity is linked to which guest."""
