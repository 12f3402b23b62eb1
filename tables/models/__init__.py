from tables.models.archive import CarriedNight, OldRecord, ResultsImport
from tables.models.group import Group, KittyLine, Member
from tables.models.invitation import CancelledNight, Invitation, Reply
from tables.models.party import Change, Guest, Party, Receipt
from tables.models.seating import Pair, Round, Table
from tables.models.ticket import Ticket, TicketList

__all__ = [
    "CancelledNight",
    "CarriedNight",
    "Change",
    "Group",
    "Guest",
    "Invitation",
    "KittyLine",
    "Member",
    "OldRecord",
    "Pair",
    "Party",
    "Receipt",
    "Reply",
    "ResultsImport",
    "Round",
    "Table",
    "Ticket",
    "TicketList",
]
