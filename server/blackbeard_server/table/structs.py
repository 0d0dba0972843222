"""Fast structs for the wire's models, for what the server builds on every move.

Each is generated from its pydantic model, so the models stay the one definition. A struct has the
fields but no methods, and does not validate: that makes it some ten times cheaper to build and
encode. A model's constructor accepts a struct for any field that is a model.
"""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

import msgspec
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from blackbeard_protocol import events, replies, view

Model = TypeVar("Model", bound=BaseModel, covariant=True)
Fields = ParamSpec("Fields")


class Fast(Generic[Model]):
    """For type checkers: the struct of that model, which does not pass for the model itself."""

    def __getattr__(self, field: str) -> Any: ...


encode = msgspec.json.Encoder().encode


def _default_of(field: FieldInfo) -> Any:
    if field.is_required():
        return msgspec.NODEFAULT
    return msgspec.UNSET if field.exclude_if else field.default  # UNSET is left out of the frame.


def _struct_of(make: Callable[Fields, Model]) -> Callable[Fields, Fast[Model]]:
    model = cast(type[BaseModel], make)
    fields = [
        (name, Any, _default_of(field))
        for name, field in sorted(model.model_fields.items(), key=lambda item: item[0] != "type")
    ]
    struct = msgspec.defstruct(model.__name__, fields, kw_only=True, gc=False)
    return cast(Callable[Fields, Fast[Model]], struct)


Options = _struct_of(view.Options)
Player = _struct_of(view.Player)
Seat = _struct_of(view.Seat)
TakenTrick = _struct_of(view.TakenTrick)
Trick = _struct_of(view.Trick)
Turn = _struct_of(view.Turn)
Result = _struct_of(view.Result)
Invitee = _struct_of(view.Invitee)
RematchOffer = _struct_of(view.RematchOffer)
Waiting = _struct_of(view.Waiting)
You = _struct_of(view.You)

RoundStarted = _struct_of(events.RoundStarted)
CardPlayed = _struct_of(events.CardPlayed)
TrickTaken = _struct_of(events.TrickTaken)
RoundEnded = _struct_of(events.RoundEnded)
GameEnded = _struct_of(events.GameEnded)
SeatChanged = _struct_of(events.SeatChanged)
Emoted = _struct_of(events.Emoted)
RematchOffered = _struct_of(events.RematchOffered)

Limits = _struct_of(replies.Limits)
Welcome = _struct_of(replies.Welcome)
Pong = _struct_of(replies.Pong)
Ok = _struct_of(replies.Ok)
Error = _struct_of(replies.Error)
Update = _struct_of(replies.Update)
Inbox = _struct_of(replies.Inbox)
