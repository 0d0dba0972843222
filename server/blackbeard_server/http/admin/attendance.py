"""Who came to a table, who went, and who never came."""

from blackbeard_server.http.admin.models import AdminAttendance, Presence
from blackbeard_server.players.projection import named_as_of
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.table.projection import player_of
from blackbeard_server.table.state import Seat, Table


async def attendance_at(table: Table, profiles: Profiles) -> list[AdminAttendance]:
    seated = [
        AdminAttendance(player=player, seat=number, presence=_presence(seat))
        for number, seat in enumerate(table.seats)
        if seat.is_person and (player := player_of(seat))
    ]
    others = dict.fromkeys((*table.came, *table.listed_for, *table.removed))
    gone = [player_id for player_id in others if table.seat_of(player_id) is None]
    people = await profiles.read_many(gone)
    return seated + [
        AdminAttendance(
            player=named_as_of(people[player_id], table.created_at),
            seat=None,
            presence="removed" if player_id in table.removed else "left",
        )
        for player_id in gone
    ]


def _presence(seat: Seat) -> Presence:
    return "left" if seat.left else "absent" if seat.awaited else "came"
