"""Requests that have waited on a phone. The browser's side is request-queue.js.

A queue is a JSON list. Each item has a `key`, and may have been sent before. The answer gives, by
key, why any item could not be done; the phone forgets them all once it has that answer.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
from django.http import HttpRequest, JsonResponse

from scoring.rules.taps import check_key
from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.made_on import AlreadyDone, MadeOn
from tables.services.writing import writing

MOST_IN_A_QUEUE = 50
# As msgspec names it: "missing required field `seat`", or "at `$[0].seat`".
FIELD_AT_FAULT = re.compile(r"(?:field `|`\$\[\d+\]\.)(\w+)")


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


Item = TypeVar("Item", bound=Keyed)


def read_queue(request: HttpRequest, kind: type[Item]) -> list[Item]:
    try:
        queue: list[Item] = _decoder(kind).decode(request.body)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = f"send a list of at most {MOST_IN_A_QUEUE}"
        if field := FIELD_AT_FAULT.search(str(error)):
            cause = f"the {field[1]} is missing or wrong"
        raise Refusal(f"Those taps could not be read: {cause}.") from None
    for item in queue:
        check_key(item.key)
    return queue


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(Annotated[list[kind], msgspec.Meta(max_length=MOST_IN_A_QUEUE)])


def do_each_once(
    party: Party,
    role: Role,
    queue: list[Item],
    service: Callable[[Party, Item], object],
    if_refused: Callable[[Party, Item, str], bool | None] | None = None,
) -> JsonResponse:
    """Each is a write of its own, so one that is refused holds up none of the rest.

    `if_refused` keeps one for the host, or returns False. The answer lists those as `not_kept`.
    """
    refused, not_kept = {}, []
    for item in queue:
        try:
            with writing(party, MadeOn(once=item.key), role):
                service(party, item)
        except AlreadyDone:
            continue
        except Refusal as refusal:
            refused[item.key] = str(refusal)
            if if_refused and if_refused(party, item, str(refusal)) is False:
                not_kept.append(item.key)
    return JsonResponse({"uncounted": refused, **({"not_kept": not_kept} if not_kept else {})})
