"""The monthly group: planning, RSVPs and the season."""
