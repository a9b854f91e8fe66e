"""Tunes the verifier. Nothing here runs in a service."""
