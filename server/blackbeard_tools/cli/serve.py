"""`blackbeard serve`."""

from contextlib import nullcontext
from functools import partial
from typing import Annotated

from typer import Option, Typer

from blackbeard_server.process.banner import banner
from blackbeard_server.process.configuration import check_ignored, load_env_file, read_settings
from blackbeard_server.process.embedded import embedded_store
from blackbeard_server.process.embedded.archive import archive_url_for
from blackbeard_server.process.listen import listen
from blackbeard_server.process.workers import serve_workers
from blackbeard_server.support.logs import configure_logging

app = Typer(add_completion=False)

# Flags are taken as text, so that a flag and its variable pass the same check.
Text = str | None


@app.command()
def serve(
    host: Annotated[
        Text, Option(metavar="ADDRESS", help="127.0.0.1 by default. 0.0.0.0 lets others in.")
    ] = None,
    port: Annotated[Text, Option(metavar="N", help="8000 by default. 0 picks a free one.")] = None,
    redis_url: Annotated[
        Text, Option(metavar="URL", help="Keep games in this Redis, Sentinel or Cluster.")
    ] = None,
    data_dir: Annotated[
        Text, Option(metavar="DIR", help="Keep games here, instead of in your data folder.")
    ] = None,
    workers: Annotated[
        Text, Option(metavar="N", help="Processes that share the port. 1 by default.")
    ] = None,
    sandbox: Annotated[
        bool | None, Option("--sandbox", help="Allow rigged deals, for testing a client.")
    ] = None,
    env_file: Annotated[
        Text, Option(metavar="FILE", help="Read variables from this file, such as .env.")
    ] = None,
) -> None:
    """Host games.

    Each setting is also a variable, such as BLACKBEARD_REDIS_URL.
    docs/operators/settings.md lists all.
    """
    if env_file is not None:
        load_env_file(env_file)
    settings = read_settings(
        host=host,
        port=port,
        redis_url=redis_url,
        data_dir=data_dir,
        workers=workers,
        sandbox=sandbox,
    )
    configure_logging(settings)
    check_ignored(settings, env_file)

    store = (
        nullcontext(settings.redis_url) if settings.redis_url else embedded_store(settings.data_dir)
    )
    with listen(settings.host, settings.port) as listener, store as url:
        settings = settings.model_copy(update={"archive_url": archive_url_for(settings)})
        ready = partial(print, banner(*listener.getsockname()[:2]), flush=True)
        if settings.workers > 1:
            serve_workers(settings, url, listener, ready)
        else:
            # Most of the start-up time, which --help, a failure and the workers' parent are spared.
            from blackbeard_server.process.single import serve_node

            serve_node(settings, url, listener, ready)
