"""Keeps account numbers and codes from the interpreters, and out of what is shown and stored."""
