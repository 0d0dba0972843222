"""The coach's reviews, kept for a while."""
