"""Which of two copies of a night stands."""

from enum import Enum, auto

from bunco_night.groups.group_file.copies import Copy, shared_setup
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.plans import cannot_be_told, plan_of, replies_of


class Step(Enum):
    # This copy already has all that the file's has.
    NOTHING = auto()
    # The two are the same night, and share their versions from now on.
    AGREE = auto()
    # In these three one copy stands, with any details that the other changed later.
    TAKE = auto()
    OVERRULE = auto()
    # Ours, since the two differ in nothing else.
    COMBINE = auto()
    ASK = auto()


def step_for(ours: Copy, theirs: Copy, directory: Directory, parted: set[str]) -> Step:
    """`parted` has the keys of those whom this copy had wrongly merged into somebody else."""
    has_theirs = theirs.item.versions[-1] in ours.item.versions
    has_ours = ours.item.versions[-1] in theirs.item.versions
    if has_theirs and has_ours:
        missing = set(theirs.people(directory)) - set(ours.people(directory))
        if missing & parted:
            return Step.TAKE
        return Step.OVERRULE if missing - {""} else Step.AGREE
    if has_theirs:
        return Step.NOTHING
    if ours.played and not theirs.played:
        return Step.ASK if has_ours else Step.OVERRULE
    if _are_alike(ours, theirs, directory):
        return Step.AGREE
    if has_ours or (theirs.played and not ours.played):
        return Step.TAKE
    if cannot_be_told(ours, theirs, directory):
        return Step.ASK
    if ours.played:
        return Step.COMBINE if ours.played_as(theirs, directory) else Step.ASK
    shared, our_setup = shared_setup(ours, theirs), ours.setup(directory)
    if theirs.setup(directory) in (shared, our_setup):
        return Step.COMBINE
    return Step.TAKE if our_setup == shared else Step.ASK


def _are_alike(ours: Copy, theirs: Copy, directory: Directory) -> bool:
    return (
        plan_of(ours, directory) == plan_of(theirs, directory)
        and replies_of(ours, directory) == replies_of(theirs, directory)
        and ours.played_as(theirs, directory)
    )
