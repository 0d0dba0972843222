from blackbeard_server.table.record import record_of
from tests.archive.club import finished
from tests.chaos.archive import check_archive


def test_a_lost_doubled_or_miscounted_game_is_found():
    table, order = finished(2)
    record = record_of(table).model_dump()
    game = {"table": table.id, "record": record, "lobby": True}
    season = {
        table.seats[seat].player.id: score for seat, score in zip(order, (1, -1), strict=True)
    }

    def blamed(archived, season):
        return [finding.table for finding in check_archive(archived, season, [game])]

    assert blamed([game], season) == []
    for archived in [], [game, game], [game | {"record": record | {"seed": "another"}}]:
        assert blamed(archived, season) == [table.id]
    assert blamed([game], dict.fromkeys(season, 2)) == ["the season"]
