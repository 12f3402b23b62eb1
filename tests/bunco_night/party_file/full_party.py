"""One small party file that uses every key."""

from copy import deepcopy

FULL_PARTY = {
    "format": "bunco-night/1",
    "name": "March Bunco",
    "date": "2027-03-05",
    "group": "Maple Street",
    "rules": {"games": 1, "targets": [1, 2, 3], "movement": "ladder", "traveler": ["bunco"]},
    "table_names": ["Kitchen", "Porch"],
    "pot": {"buy_in": "6.00", "held_back": "1.50", "round_to": "1.00"},
    "currency": "£",
    "guests": [
        {"name": "Ann", "paid": True, "checked_in": True},
        {"name": "Bea", "paid": True},
        {"name": "Cleo"},
        {"name": "Dee"},
        {"name": "王芳"},
        {"name": "Fay", "playing": True},
    ],
    "awards": [
        {
            "category": "most-wins",
            "ties": "roll-off",
            "chosen": ["Ann"],
            "prize": {"percent": 12.5},
        },
        {"category": "custom", "title": "Best hat", "chosen": ["Bea"], "prize": {"gift": "Wine"}},
        {"category": "most-buncos", "prize": {"amount": "2.00"}},
        {"category": "draw", "prize": {"rest": True}},
    ],
    "rounds": [
        {
            "tables": [
                {"seats": ["Ann", "Bea", "Cleo", None], "finished": True},
                {
                    "seats": ["Dee", "王芳", None, None],
                    "finished": True,
                    "declared": {"winner": 2, "totals": [14, 21]},
                },
            ],
            "entries": [
                {"table": 1, "seat": 4, "kind": "two"},
                {"table": 1, "seat": 1, "kind": "bunco", "dice": [1, 1, 1]},
            ],
            "undone": [{"table": 2, "seat": 1, "kind": "mini"}],
        },
        {
            "tables": [
                {"seats": ["Ann", "Cleo", "王芳", None]},
                {"seats": ["Bea", "Dee", None, None]},
            ],
            "entries": [{"table": 2, "seat": 2, "dice": [2, 5, 6]}],
            "bell_after": 1,
            "withdrawn": {
                "winners": [1, 2],
                "seats": [["Ann", "Dee", "王芳", None], ["Bea", "Cleo", None, None]],
            },
        },
    ],
    "handover": {"guest": "Dee", "round": 2, "after": 1},
    "uncounted": [
        {"round": 1, "table": 1, "seat": 2, "guest": "Bea", "kind": "one", "reason": "Too late."},
        {
            "round": 1,
            "table": 1,
            "seat": 4,
            "guest": None,
            "kind": "two",
            "reason": "",
            "undoes": 1,
        },
    ],
    "ended": False,
    "hide_leaders": True,
    "phones": False,
    "board_code_scores": False,
    "history": [{"at": "2027-03-05T20:15:00+00:00", "role": "host", "text": "Rang the bell."}],
}
LEFT_OUT = object()


def changed(path, value, content=FULL_PARTY):
    """A copy with one value replaced. `path` is a tuple of keys, or reads "rounds.0.tables"."""
    if isinstance(path, str):
        path = [int(step) if step.isdecimal() else step for step in path.split(".")]
    copy = holder = deepcopy(content)
    for step in path[:-1]:
        holder = holder[step]
    if value is LEFT_OUT:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return copy


def paths_in(value, path=()):
    inside = enumerate(value) if isinstance(value, list) else ()
    for step, item in value.items() if isinstance(value, dict) else inside:
        yield (*path, step)
        yield from paths_in(item, (*path, step))
