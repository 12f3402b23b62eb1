"""Who is at the party and where they sit."""
