"""Friends, recent players and invitations."""
