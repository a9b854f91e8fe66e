"""From a question to the statements that may answer it: retrieved, ranked and verified."""
