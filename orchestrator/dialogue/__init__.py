"""The dialogue engine. `pipeline.py` is one turn, and `machine.py` the one writer of its state."""
