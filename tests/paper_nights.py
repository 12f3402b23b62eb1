"""Nights on paper cards: their party files written briefly, and their pages."""

from bunco_night.play.made_up_names import made_up_names
from tests.evening import Evening
from tests.party_files import party_file


class PaperNight(Evening):
    def __init__(self, client, party):
        super().__init__(party)
        self.client, self.console = client, f"/console/{party.host_token}/"

    def type(self, cards, **more):
        boxes = {f"{f}-{self.id(name)}": n for name, card in cards.items() for f, n in card.items()}
        sent = {"guest": [self.id(name) for name in cards], **boxes, **more}
        return self.client.post(f"{self.console}cards/save/", sent)

    def call(self, seen, step="next"):
        url = f"/pad/{self.party.scorekeeper_token}/rounds/call/"
        return self.client.post(url, {"round": seen, "step": step})

    @property
    def board(self):
        return self.client.get(f"/board/{self.party.guest_token}/").text


def paper_file(cards, *, rules=None, **content):
    """`cards` gives each name its wins, losses and Buncos, as far as they go, or None."""
    file = party_file(list(cards), seated=False, rules={"scoring": "cards", **(rules or {})})
    for guest, figures in zip(file["guests"], cards.values(), strict=True):
        if figures:
            guest["card"] = dict(zip(("wins", "losses", "buncos"), figures, strict=False))
    return file | {"ended": any(cards.values()), **content}


def blank_cards(count=12):
    return paper_file(dict.fromkeys(made_up_names(count)), rules={"games": 3})
