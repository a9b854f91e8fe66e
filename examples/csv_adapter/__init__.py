"""An adapter for a bank that has only CSV exports. It imports none of Virtual Banker's code."""
