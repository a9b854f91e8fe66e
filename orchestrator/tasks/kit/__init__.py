"""What tasks are written with."""
