"""The things that a customer can have done, one a file. The registry finds them here."""
