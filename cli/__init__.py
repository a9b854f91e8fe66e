"""The `banker` command: reads settings, builds the parts, starts processes."""
