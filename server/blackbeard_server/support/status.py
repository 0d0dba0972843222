"""How this node is doing, for those who decide whether it takes new work."""

from dataclasses import dataclass


@dataclass
class NodeStatus:
    draining: bool = False
