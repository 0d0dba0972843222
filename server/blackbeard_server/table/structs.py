"""Light twins of the wire's models, for what the server builds on every move.

Each is generated from its pydantic model and is typed as that model, so the models stay the one
definition. A twin has the fields but no methods, and does not validate: that makes it some ten
times cheaper to build and encode. A model accepts a twin wherever it expects the real thing.
"""

from typing import Any, TypeVar, cast

import msgspec
from pydantic import BaseModel

from blackbeard_protocol import events, replies, view

Model = TypeVar("Model", bound=BaseModel)

encode = msgspec.json.Encoder().encode


def _twin(model: type[Model]) -> type[Model]:
    fields = [
        (name, Any, msgspec.NODEFAULT if field.is_required() else field.default)
        for name, field in sorted(model.model_fields.items(), key=lambda item: item[0] != "type")
    ]
    return cast(type[Model], msgspec.defstruct(model.__name__, fields, kw_only=True, gc=False))


Options = _twin(view.Options)
Player = _twin(view.Player)
Seat = _twin(view.Seat)
TakenTrick = _twin(view.TakenTrick)
Trick = _twin(view.Trick)
Turn = _twin(view.Turn)
Result = _twin(view.Result)
You = _twin(view.You)

RoundStarted = _twin(events.RoundStarted)
CardPlayed = _twin(events.CardPlayed)
TrickTaken = _twin(events.TrickTaken)
RoundEnded = _twin(events.RoundEnded)
GameEnded = _twin(events.GameEnded)
SeatChanged = _twin(events.SeatChanged)
Emoted = _twin(events.Emoted)
RematchOffered = _twin(events.RematchOffered)

Limits = _twin(replies.Limits)
Welcome = _twin(replies.Welcome)
Pong = _twin(replies.Pong)
Ok = _twin(replies.Ok)
Error = _twin(replies.Error)
Update = _twin(replies.Update)
