"""The dialogue engine. `pipeline.py` is one turn, and `machine/` the one writer of its state."""
