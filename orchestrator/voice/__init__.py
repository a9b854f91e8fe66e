"""A spoken conversation: whose turn it is, and the call that acts on it."""
