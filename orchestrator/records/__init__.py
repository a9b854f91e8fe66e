"""What lasts, in PostgreSQL: conversations, actions and the audit log."""
