"""General banking terms, explained in the project's own words."""

from orchestrator.glossary.lookup import Glossary

__all__ = ["Glossary"]
