"""What teaches the table to see."""
