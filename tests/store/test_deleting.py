from tests.harness.server import eventually


async def test_a_late_deletion_spares_a_newer_table_under_the_same_key(server, connect, clock):
    wire, tables = await connect(server), server.parts.live.tables
    await wire.ok("leave_table", table=(table := await wire.ok("create_table", seats=3, key="k")))
    expired = await tables.read(table)
    clock.advance(seconds=8 * 24 * 3600)

    async def is_gone():
        return await tables.read_many([table]) == [None]

    await eventually(is_gone)
    assert await wire.ok("create_table", seats=3, key="k") == table

    await tables._shared.store.delete(expired)

    assert (await tables.read(table)).status == "waiting"
