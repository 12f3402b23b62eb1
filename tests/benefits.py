"""A party that gets its guests from ticket lists, through the command that a script would use."""

import io
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command

from awards.models import Purse
from bunco_night.play import door
from bunco_night.play.parties import create_party
from bunco_night.play.ticket_lists import last_upload, undo_upload
from tables.rules.house_rules import HouseRules
from tables.services.writing import writing
from tests.evening import Evening

SAMPLES = Path(__file__).parent / "guest-lists" / "tickets"
USUAL = ("--only-coming", "--each-ticket", "--details")


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


class Benefit(Evening):
    @classmethod
    def new(cls, buy_in=None, **fields):
        party = create_party(HouseRules(), [], name="Benefit", **fields)
        with writing(party):
            Purse.objects.create(party=party, buy_in=buy_in)
        return cls(party)

    def add(self, text, *flags):
        said = io.StringIO()
        with TemporaryDirectory() as folder:
            (file := Path(folder) / "list.csv").write_bytes(text.encode())
            call_command("add_guests", str(self.party.pk), file, *flags, stdout=said, stderr=said)
        self.party.refresh_from_db()
        return said.getvalue()

    def update(self, text, flags=USUAL):
        return self.add(text, "--update", *flags)

    def undo_upload(self):
        undo_upload(self.party, last_upload(self.party).key)

    def guest(self, name):
        return self.party.guests.get(name=name)

    def let_in_on_a_spare(self, buyer):
        name = f"{buyer}'s guest"
        guest = door.add_walk_in(self.party, name, 99)
        door.hand_over_spare_ticket(self.party, self.guest(buyer), guest)
        return guest

    @property
    def names(self):
        return sorted(guest.name for guest in self.party.guests.all())

    @property
    def details(self):
        columns = ("name", "table", "paid", "amount", "spare_tickets", "playing")
        return sorted(self.party.guests.values_list(*columns))

    @property
    def taken(self):
        money = self.results["money"]
        return Decimal(money["taken"] if money else 0)
