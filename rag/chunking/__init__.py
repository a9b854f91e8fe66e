"""Cuts an article into the pieces that are searched."""
