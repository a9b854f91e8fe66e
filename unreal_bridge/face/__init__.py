"""The face as Live Link values, from the tables that the browser avatar moves by."""
