class Refusal(Exception):
    """Something that cannot be done, with a sentence fit for a guest that says why."""
