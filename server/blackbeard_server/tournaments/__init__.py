"""Duplicate tournaments: everyone plays the same deals, and is compared seat by seat."""
