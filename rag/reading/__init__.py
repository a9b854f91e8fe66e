"""Files in, articles out: a module for each format, imported only when a file needs it."""
