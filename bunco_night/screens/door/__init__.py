"""Check-in at the door, from volunteers' phones."""
