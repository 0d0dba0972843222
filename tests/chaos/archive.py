"""Judges the archive by the games' records. It imports nothing of ours."""

from collections import Counter, defaultdict

from tests.chaos.checker import Finding


def check_archive(archived, season, games):
    """`archived` is all of `/v1/admin/games`, and `season` the lobby's scores by player."""
    copies, scores = defaultdict(list), Counter()
    for game in archived:
        copies[game["table"]].append(_plain(game["record"]))
    for game in games:
        if not (record := game["record"]):
            continue
        if (found := copies[game["table"]]) != [_plain(record)]:
            yield Finding("archive", game["table"], f"{len(found)} copies, or one that differs")
        result = record["result"]
        if game["lobby"] and result["rating_changes"] and (places := result["final_places"]):
            seats = zip(record["seats"], places, strict=True)
            people = {seat["player"]["id"]: place for seat, place in seats if not seat["bot"]}
            for player, own in people.items():
                scores[player] += sum((other > own) - (other < own) for other in people.values())
    if dict(season) != dict(scores):
        yield Finding("archive", "the season", f"{dict(season)} should be {dict(scores)}")


def _plain(record):
    return record | {"seats": [seat["player"]["id"] for seat in record["seats"]]}
