"""The engine's I/O. A handler reads the state, does its work, and returns what happened as events."""
