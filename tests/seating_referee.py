"""A second reading of who sits where with no ghosts. It shares no code with the product."""

# For the winners and then the losers of table `n`, among tables 1 to `last`.
MOVEMENTS = {
    "drop-to-last": lambda n, last: (max(n - 1, 1), last if n == 1 else n),
    "ladder": lambda n, last: (max(n - 1, 1), min(n + 1, last)),
    "losers-move": lambda n, last: (n, n % last + 1),
    "winners-move": lambda n, last: (n - 1 or last, n),
    "circuit": lambda n, last: (1, min(2, last)) if n == 1 else (n % last + 1, n),
    "none": lambda n, last: (n, n),
}


def sizes_for(guest_count, singles):
    sizes = [guest_count]
    if guest_count > (8 if singles else 6):
        while sizes[-1] > 6:
            sizes[-1:] = [4, sizes[-1] - 4]
    return sizes


def winners_at(seat_count, table_count, singles):
    in_pairs = seat_count == 4 and not singles
    return 2 if in_pairs or table_count > 1 else 1


def next_tables(seatings, winners, movement, section_tables=0):
    """By guest, after the last of `seatings`, if nobody comes, goes or stays put."""
    found = {}
    for section in _sections(len(seatings[-1]), section_tables):
        for n, table in enumerate(section, 1):
            up, down = (section[to - 1] for to in MOVEMENTS[movement](n, len(section)))
            here = sorted(seatings[-1][table - 1], key=lambda g: _arrived(seatings, g, table))
            won, lost = [g for g in here if g in winners], [g for g in here if g not in winners]
            found |= dict.fromkeys(lost, table) | dict.fromkeys(won, up)
            if down != table:
                found |= dict.fromkeys(lost[:2] if len(lost) > 1 else [*lost, won[0]], down)
    return found


def _sections(table_count, size):
    tables = list(range(1, table_count + 1))
    runs = [tables[n : n + size] for n in range(0, table_count, size)] if size else [tables]
    return [*runs[:-2], runs[-2] + runs[-1]] if len(runs) > 1 and len(runs[-1]) == 1 else runs


def _arrived(seatings, guest, table):
    elsewhere = [
        number
        for number, seating in enumerate(seatings, 1)
        if table > len(seating) or guest not in seating[table - 1]
    ]
    return max(elsewhere, default=0)
