"""Judges what is stored of each player by their games' records. It imports nothing of ours."""

from collections import Counter, defaultdict

from tests.chaos.checker import Finding

_BLACKBEARD = "B13"
_FIRST_RATING = 1500


def sums_in(record, seat):
    """What a finished game adds to the statistics of that seat's player."""
    points = [row[seat] for row in record["scores"]]
    tricks = [trick for each in record["rounds"] for trick in each["tricks"]]
    result = record["result"]
    return {
        "games": 1,
        "wins": int(seat in result["winners"]),
        "final_wins": int(result["final_places"][seat] == 1 and seat not in result["forfeits"]),
        "rounds": len(points),
        "points": sum(points),
        "clean_rounds": points.count(0),
        "blackbeards": sum(t["taker"] == seat and _BLACKBEARD in t["cards"] for t in tricks),
    }


def seats_by_player(games):
    """Each person's `(record, seat)` pairs."""
    found = defaultdict(list)
    for record in filter(None, (game["record"] for game in games)):
        for seat, sitter in enumerate(record["seats"]):
            if sitter["player"] and not sitter["bot"]:
                found[sitter["player"]["id"]].append((record, seat))
    return found


def check_account(seats, profile, history):
    """`profile` is the answer of `GET /v1/players/{id}` for the player who had these seats.

    Their `history` has what each game did to the rating, since games that overlap alter that.
    """
    sums, rated = Counter(), []
    for record, seat in seats:
        if record["result"]["reason"] == "finished":
            sums.update(sums_in(record, seat))
        if record["result"]["rating_changes"][seat:][:1] not in ([], [None]):
            rated.append(record["table"])
    table, stats, rating = seats[-1][0]["table"], profile.get("stats", {}), profile.get("rating")
    if any(stats.get(name) != value for name, value in sums.items()):
        yield Finding("statistics", table, f"{profile} should have {dict(sums)}")
    applied = [each for each in history if each["rating_change"] is not None]
    changes = [each["rating_change"] for each in applied]
    expected = (_FIRST_RATING + sum(changes), len(changes)) if changes else None
    if sorted(each["table"] for each in applied) != sorted(rated):
        yield Finding("rating", table, f"{profile} should have been changed by {rated}")
    elif (rating and (rating["value"], rating["games"])) != expected:
        yield Finding("rating", table, f"{profile} should have the changes {changes}")
