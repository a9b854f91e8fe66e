"""Conversations kept as data, and played against the banker and the simulated bank."""
