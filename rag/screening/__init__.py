"""Holds back what isn't for customers."""
