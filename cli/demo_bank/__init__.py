"""Larkspur Bank, the fictional bank of the demo: its tenant, web site and documents."""
