"""The archive's tables, as a new database gets them. Changing a released one needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    String,
    Table,
    Text,
)

REVISION = "1"
"""The newest in `migrations/versions`."""

metadata = MetaData()

# PostgreSQL would sort by its locale, and cursors and prefixes go by code point.
Name = String().with_variant(String(collation="C"), "postgresql")
# Only this spelling makes it SQLite's own row id, which needs no index.
_RowId = BigInteger().with_variant(Integer(), "sqlite")

games = Table(
    "games",
    metadata,
    # Rises in the order of commits. It starts from the time, so a restored copy repeats none.
    Column("number", _RowId, primary_key=True, autoincrement=False),
    Column("table_id", Name, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("voided_at", BigInteger),
    Column("value", LargeBinary, nullable=False),
    Index("games_by_id", "table_id", "created_at", unique=True),
    Index("games_by_end", "ended_at"),
)

seats = Table(
    "seats",  # People's only.
    metadata,
    Column("game", BigInteger, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("player", Name, nullable=False),
    Column("generation", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    # JSON, since an outside id may hold NUL. It is null once the player has been erased.
    Column("person", Text),
    Column("rating_change", Integer),
    Column("season_score", SmallInteger),
    Index("seats_by_player", "player", "ended_at"),
    sqlite_with_rowid=False,
)

lobby_games = Table(
    "lobby_games",
    metadata,
    Column("lobby", Name, primary_key=True),
    # False if the lobby hears of it only with --all-tables.
    Column("own", Boolean, primary_key=True),
    Column("game", BigInteger, primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Index("lobby_games_by_game", "game"),
    sqlite_with_rowid=False,
)

hours = Table(
    "hours",  # The numbers between which lie the games that ended in each hour.
    metadata,
    Column("hour", Integer, primary_key=True, autoincrement=False),
    Column("first", BigInteger, nullable=False),
    Column("last", BigInteger, nullable=False),
)

names = Table(
    "names",  # For the operator's search.
    metadata,
    Column("player", Name, primary_key=True),
    Column("folded", Name, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Index("names_by_name", "folded", "player"),
    Index("names_by_age", "seen_at"),
    sqlite_with_rowid=False,
)

season_lines = Table(
    "season_lines",
    metadata,
    Column("player", Name, primary_key=True),
    Column("season", Name, primary_key=True),
    # A lobby's id, or empty for the guests.
    Column("board", Name, primary_key=True),
    # The score with its sign turned, so that one rising index gives the order of a page.
    Column("behind", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Index("season_lines_in_order", "season", "board", "behind", "player"),
    sqlite_with_rowid=False,
)

season_tiers = Table(
    "season_tiers",  # How many share each score, so that a rank counts scores and not people.
    metadata,
    Column("season", Name, primary_key=True),
    Column("board", Name, primary_key=True),
    Column("behind", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

erasures = Table(
    "erasures",  # So that a game which is archived late does not bring a name back.
    metadata,
    Column("player", Name, primary_key=True),
    Column("generation", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("erasures_by_age", "at"),
    sqlite_with_rowid=False,
)

unfinished_voids = Table(
    "unfinished_voids",  # Games that are void here, and perhaps not yet in Redis.
    metadata,
    Column("game", _RowId, primary_key=True, autoincrement=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Name, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    # The player who made it, if one did. Its name is their text, and goes with their erasure.
    Column("director", Name),
    Column("name", Text),
    Column("state", LargeBinary, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("sheets", Integer, nullable=False),
    Column("changes", BigInteger, nullable=False),
    # The change that its standings show, and their draft. Both are null until it is whole.
    Column("ranked", BigInteger),
    Column("draft", Name),
    Index("tournaments_by_end", "ended_at"),
    Index("tournaments_by_director", "director"),
)

tournament_fields = Table(
    "tournament_fields",  # Its entries and score sheets, as its hash in Redis had them.
    metadata,
    Column("tournament", Name, primary_key=True),
    Column("field", Name, primary_key=True),
    Column("value", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

tournament_lines = Table(
    "tournament_lines",
    metadata,
    Column("tournament", Name, primary_key=True),
    Column("draft", Name, primary_key=True),
    Column("player", Name, primary_key=True),
    Column("line", Name, nullable=False),
    Index("tournament_lines_in_order", "tournament", "draft", "line"),
    sqlite_with_rowid=False,
)
