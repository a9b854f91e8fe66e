"""Stores a file's pieces, with their vectors and terms."""
