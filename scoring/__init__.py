"""What was rolled and who won."""
