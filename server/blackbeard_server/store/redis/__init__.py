"""Talking to Redis: links, routing, failover, scripts and batches."""
