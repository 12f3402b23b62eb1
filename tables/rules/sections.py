"""Runs of tables that move among themselves, so that nobody in a hall walks far."""

from tables.rules.places import HEAD_TABLE


def section_of(table: int, table_count: int, section_tables: int) -> range:
    """The tables of the section that holds `table`. With no sections, that is the whole room."""
    if not section_tables:
        return range(HEAD_TABLE, table_count + 1)
    # A last section of one table joins the one before, so no section starts at the last table.
    first = HEAD_TABLE + max(min(table, table_count - 1) - 1, 0) // section_tables * section_tables
    last = first + section_tables - 1
    return range(first, (table_count if last >= table_count - 1 else last) + 1)


def sections_in(table_count: int, section_tables: int) -> list[range]:
    tables = range(HEAD_TABLE, table_count + 1, section_tables or 1)
    return list(dict.fromkeys(section_of(table, table_count, section_tables) for table in tables))


def section_name(table: int, table_count: int, section_tables: int) -> str:
    """Such as "Section B". It is empty where the room is all one section."""
    tables = section_of(table, table_count, section_tables)
    if len(tables) == table_count:
        return ""
    repeats, letter = divmod((tables.start - 1) // section_tables, 26)
    return f"Section {chr(ord('A') + letter)}{repeats + 1 if repeats else ''}"
