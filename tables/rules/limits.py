"""Limits, set above the largest real event found (about 2,000 players)."""

MEGABYTE = 1024 * 1024

MAX_GUESTS = 5_000
# Any more guests make it a hall, where strangers are about and lists are long.
MOST_IN_A_HOME = 24
MAX_NAME_LENGTH = 80
MAX_ENTRIES_AT_A_TABLE = 1_000
MAX_AWARDS = 100
# A weekly group's fifty years.
MAX_GROUP_NIGHTS = 2_600
MAX_GUEST_LIST_BYTES = 5 * MEGABYTE
MAX_GUEST_LIST_UNPACKED_BYTES = 50 * MEGABYTE
# Rows by columns, out to the farthest filled cell.
MAX_CELLS = 4_000_000
MAX_PARTY_FILE_BYTES = 100 * MEGABYTE
