"""From the best statement to a spoken answer with its citations."""
