"""Where things are in Redis. These names are part of the stored format.

A partition's keys share a hash tag, so that on Cluster one script can change them together.
"""

from zlib import crc32

PARTITIONS = 64

SHARED = 0
"""The partition of what belongs to no one table or player."""

_PREFIXES = tuple(f"blackbeard:{{{partition}}}:" for partition in range(PARTITIONS))


def partition_of(name: str) -> int:
    return crc32(name.encode()) % PARTITIONS


def prefix(partition: int) -> str:
    return _PREFIXES[partition]


def key(partition: int, name: str) -> str:
    return _PREFIXES[partition] + name
