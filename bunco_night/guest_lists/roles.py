"""What the columns of a guest list can hold, and the headings that are taken to say so."""

from bunco_night.guest_lists.grid import NAME, SURNAME, Role

_CURRENCY = "(usd|cad|aud|gbp|eur)?"

# These three are known by more than a heading: see `headings` and `statuses`.
COMPANION = Role("companion", "Who comes with them", several=True)
BUYER = Role("buyer", "Buyer's name")
STATUS = Role("status", "Status", several=True)

TICKETS = Role(
    "tickets",
    "Number of tickets",
    "(ticket)?(quantity|qty|count)|((number|no)?of|howmany|total)?(tickets|seats)(bought|purchased)?"
    "|(party|group)size|headcount|number(attending|inparty)",
    several=True,
)
FURTHER = Role("further", "Number of further guests")
TYPE = Role("type", "Ticket type", "ticket(type|name)?|(item|product)(name|type)?")
TABLE = Role(
    "table",
    "Table",
    "(assigned|seating)?table(no|num|number|name|assignment|group)?|seating(group)?",
)
PAID = Role(
    "paid",
    "Paid or not",
    f"(has|is)?paid(status|infull)?{_CURRENCY}|(payment|financial)(status|received)?",
)
AMOUNT = Role(
    "amount",
    "Amount",
    "((amount|amt|total)(paid|received)?|(paid|total|payment)amount|gross|total(ticket)?price)"
    + _CURRENCY,
)
PRICE = Role("price", "Price of each ticket", f"(ticket|unit)?(price|cost){_CURRENCY}")
ORDER_TOTAL = Role("order-total", "Whole order's total", f"order(total|amount){_CURRENCY}")
ORDER = Role(
    "order",
    "Order number",
    "(order|booking|confirmation|transaction|purchase)(id|no|number|ref(erence)?|code)?",
)
CONTACT = Role(
    "contact", "Email or phone", ".*(e?mail|phone|mobile)(address|number)?", several=True
)

ROLES = (
    NAME,
    SURNAME,
    STATUS,
    TICKETS,
    TYPE,
    TABLE,
    PAID,
    AMOUNT,
    PRICE,
    ORDER_TOTAL,
    FURTHER,
    COMPANION,
    BUYER,
    ORDER,
    CONTACT,
)
