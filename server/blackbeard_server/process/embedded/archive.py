"""Which archive a server has, if it was not told."""

import structlog

from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.support.setting_values import SQLITE
from blackbeard_server.support.settings import Settings

log = structlog.get_logger(__name__)


def archive_url_for(settings: Settings) -> str:
    """Ask once the store runs. No upgrade starts to keep games for longer than it did."""
    if settings.archive_url or settings.redis_url:
        return settings.archive_url or "none"
    folder = Folder(settings.data_dir)
    if folder.keeps_archive.exists() and "retention_seconds" not in settings.model_fields_set:
        return f"{SQLITE}{folder.archive}"
    if folder.archive.exists():
        advice = "Erasures no longer reach it. Delete it, or name it in BLACKBEARD_ARCHIVE_URL."
        log.warning("archive_unused", file=str(folder.archive), advice=advice)
    return "none"
