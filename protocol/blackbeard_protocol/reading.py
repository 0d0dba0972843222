"""Reads what clients send, or refuses it with the cause."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.fields import Fault, RequestId
from blackbeard_protocol.requests import REQUESTS, ClientMessage

Model = TypeVar("Model", bound=BaseModel)

_REQUEST_ID: TypeAdapter[str | int] = TypeAdapter(RequestId)


def read_object(text: bytes) -> dict[str, Any]:
    """The JSON object in a frame or a body."""
    try:
        data = from_json(text.removeprefix(BOM_UTF8), allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "nested over 200 deep")
        raise Refusal("invalid_json", f"This is not JSON in UTF-8: {cause}.") from None
    if not isinstance(data, dict):
        raise Refusal("invalid_request", "Send one JSON object, between { and }.")
    return data


def read_model(model: type[Model], data: dict[str, Any]) -> Model:
    """`data` as that model, or a refusal that names the field at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explain(model, error.errors(include_url=False)) from None


def read_request(data: dict[str, Any]) -> ClientMessage:
    name = data.get("type")
    if not isinstance(name, str) or name not in REQUESTS:
        cause = f"There is no request {quoted(name)}" if "type" in data else "`type` is missing"
        raise Refusal("unknown_type", f"{cause}. Use one of: {', '.join(REQUESTS)}.", "type")
    # Checked first, because another version's hello may have fields that we do not know.
    if name == "hello" and _is_other_version(data.get("protocol")):
        message = f"This server speaks protocol {PROTOCOL_VERSION}, not {quoted(data['protocol'])}."
        raise Refusal("unsupported_protocol", message, "protocol")
    return read_model(REQUESTS[name], data)


def read_id(data: dict[str, Any]) -> str | int | None:
    """The `id` to echo for a request that may be wrong in other ways."""
    try:
        return _REQUEST_ID.validate_python(data.get("id"))
    except ValidationError:
        return None


def _is_other_version(protocol: Any) -> bool:
    try:
        return not isinstance(protocol, bool) and float(protocol) != PROTOCOL_VERSION
    except OverflowError:
        return True
    except (TypeError, ValueError):
        return False


def explain(model: type[BaseModel], faults: Sequence[Any]) -> Refusal:
    """The refusal for pydantic's errors in that model."""
    # A misspelt field is both unknown and missing, and its unknown name shows the typo.
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    field = ".".join(str(part) for part in fault["loc"])[:128]
    match fault["type"]:
        case "extra_forbidden":
            message = f"There is no field {quoted(field)}.{_suggest(model, fault['loc'])}"
        case "missing":
            message = f"`{field}` is required."
        case "model_type":
            message = f"`{field}` must be an object."
        case _:
            cause = fault["msg"].removeprefix("Value error, ")
            message = f"`{field}`: {cause}." if field else f"{cause}."
    error = fault.get("ctx", {}).get("error")
    reason = error.reason if isinstance(error, Fault) else None
    return Refusal("invalid_request", message, field or None, reason=reason)


def _suggest(model: Any, path: tuple[str | int, ...]) -> str:
    for name in path[:-1]:
        field = getattr(model, "model_fields", {}).get(name)
        model = field and field.annotation
    near = get_close_matches(str(path[-1])[:64], getattr(model, "model_fields", {}), n=1)
    return f" Did you mean `{near[0]}`?" if near else ""
