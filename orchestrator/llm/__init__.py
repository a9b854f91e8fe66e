"""The language model: optional, never trusted, and never waited on for long."""
