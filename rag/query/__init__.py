"""Query understanding: a question as it is searched for."""
