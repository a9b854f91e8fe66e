"""The conversation: turn-taking, understanding, banking tasks, safety and hand-off."""
