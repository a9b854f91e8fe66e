"""The process that serves lines."""
