"""What each page says, before a format is chosen."""
