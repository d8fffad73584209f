"""Why: reasons, advice, and all wording."""
