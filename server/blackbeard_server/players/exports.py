"""This package's own parts of a player's export."""

from typing import Any

from blackbeard_server.players.complaints import Blocks, Reports
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.projection import own_profile_of
from blackbeard_server.store.players.profiles import Profile

_EVERY_TABLE = 2**31


async def export_profile(blocks: Blocks, profile: Profile) -> dict[str, Any]:
    return dict(own_profile_of(profile)) | {
        "external_id": profile.external_id,
        "created_at": profile.created_at,
        "sign_outs": profile.times_void,
        "rating_deviation": profile.deviation if profile.rated_games else None,
        "blocks": await blocks.of(profile),
    }


async def export_tables(own_tables: OwnTables, profile: Profile) -> dict[str, Any]:
    page = await own_tables.page(profile.id, None, "", _EVERY_TABLE, thorough=True)
    return {"tables": page.tables, "left_tables": await own_tables.left(profile.id)}


async def export_reports(reports: Reports, profile: Profile) -> dict[str, Any]:
    return {"reports": await reports.made_by(profile.id)}
