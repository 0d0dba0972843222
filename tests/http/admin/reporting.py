"""Reports put straight in the store, for the many that nobody has time to make."""

from blackbeard_server.store.reports.reports import Report


def guest_id(number):
    return f"g_{number:04x}{'0' * 16}"


async def report(node, about, *reporters, reason="cheating"):
    """The players are numbers."""
    for reporter in reporters:
        node.clock.advance(seconds=1)
        made = Report(guest_id(reporter), guest_id(about), "RG6C89FD2B", reason, node.clock.now())
        await node.parts.players.report_store.add(made)
