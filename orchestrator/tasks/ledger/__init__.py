"""Questions about the customer's money: one query, read from their words, evaluated and told."""
