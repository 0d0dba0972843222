"""`blackbeard test-push`: shows what each of a player's push services answers."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.reaching import Push
from blackbeard_server.process.configuration import load_env_file, read_settings
from blackbeard_server.process.embedded import running_url
from blackbeard_server.push.service import Answer
from blackbeard_server.push.services import Services
from blackbeard_server.push.texts import text_of
from blackbeard_server.store.nodes.preflight import check_store, unusable
from blackbeard_server.store.push.devices import Device, DeviceStore
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.logs import configure_logging
from blackbeard_server.support.settings import Settings

app = typer.Typer(add_completion=False)

_SETTINGS = {"webpush": "BLACKBEARD_PUSH_CONTACT", "fcm": "BLACKBEARD_FCM_CREDENTIALS_FILE"}


@app.command()
def send_test_push(
    player: Annotated[str, typer.Argument(help="The player's id, as in `welcome`.")],
    redis_url: Annotated[
        str | None, typer.Option(help="The server's Redis. Without it, a running embedded store.")
    ] = None,
    data_dir: Annotated[Path | None, typer.Option(help="The folder of that store.")] = None,
    env_file: Annotated[str | None, typer.Option(help="The server's file of settings.")] = None,
) -> None:
    """Send a test push to each of a player's devices, and print the answers."""
    if env_file is not None:
        load_env_file(env_file)
    settings = read_settings(redis_url=redis_url, data_dir=data_dir)
    configure_logging(settings.model_copy(update={"log_level": "error"}))
    answers = asyncio.run(_send_all(settings, player.strip().lower()))
    for device, answer in answers:
        # As literals, since a player wrote the one and a stranger's server the other.
        body = " ".join(answer.body.decode(errors="replace").split())
        said = f" {body!r}" if body else ""
        print(f"{device.id!r} ({device.service}): {answer.outcome}, {answer.cause}{said}")
    if any(answer.outcome != "sent" for _, answer in answers):
        raise typer.Exit(1)


async def _send_all(settings: Settings, player_id: str) -> list[tuple[Device, Answer]]:
    url = settings.redis_url or running_url(settings.data_dir)
    database = Database(url, settings.replicas)
    services = Services(settings, database, Clock())

    async def send(device: Device) -> tuple[Device, Answer]:
        if (service := services.by_name.get(device.service)) is None:
            return device, Answer("refused", f"{_SETTINGS[device.service]} is not set here")
        title, body = text_of("test", device.locale)
        push = Push(kind="test", table="", title=title, body=body, url=settings.public_url or ".")
        return device, await service.send(device, push, seconds=300)

    try:
        await check_store(database, url)
        if not (devices := await DeviceStore(database).of(player_id)):
            raise Failure(f"No device is registered for a player {player_id!r}.")
        await services.read_key()
        return await asyncio.gather(*map(send, devices))
    except Refusal as refusal:
        raise unusable(url, refusal) from None
    finally:
        await services.close()
        await database.close()
