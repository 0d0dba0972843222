import ast
from pathlib import Path

from blackbeard_client import Client
from tests.clients.programs import examples

README = Path(__file__).parents[3] / "clients/python/README.md"


async def run(example, **names):
    await eval(compile(example, "python.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    return names


async def test_the_first_example_plays_a_game(server):
    example = examples("python", "python")[0]
    assert example in README.read_text()

    names = await run(example.replace("http://127.0.0.1:8000", server.http))

    assert names["result"].reason == "finished"


async def test_the_example_of_players_reads_and_recovers_one(server, open_client, capsys):
    (example,) = [text for text in examples("python", "python") if "client.me" in text]
    client = await open_client(name="Anne")
    await client.create_table()
    capsys.readouterr()

    await run(example, Client=Client, client=client, url=server.http)

    assert capsys.readouterr().out.splitlines() == [
        "0 wins, rated None",
        "waiting, your turn: False",
        "Welcome back, Anne",
    ]
