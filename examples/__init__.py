"""Programs for a bank to copy."""
