"""Outside lobbies: their keys, what they are shown, and their webhooks."""
