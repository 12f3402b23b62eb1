from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import msgpack

from scoring.rules.tally import Roll

DECODER = msgpack.Decoder(list[Roll])


class PackedRolls(Sequence[Roll]):
    """A tally's rolls as bytes. A hall has over 100,000, and objects take six times the memory."""

    __slots__ = ("_count", "_packed")

    def __init__(self, rolls: list[Roll]) -> None:
        self._count, self._packed = len(rolls), msgpack.encode(rolls)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Roll]:
        return iter(DECODER.decode(self._packed))

    def __getitem__(self, index: Any) -> Any:
        return DECODER.decode(self._packed)[index]
