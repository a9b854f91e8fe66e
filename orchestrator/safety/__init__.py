"""Checks on what customers say, and on what a language model would say to them."""
