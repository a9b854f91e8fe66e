"""A render node: runs Unreal instances, lends them to sessions, and drives their characters."""
