"""The bank's people: who they are, the customers who wait for them, and what their console shows."""
