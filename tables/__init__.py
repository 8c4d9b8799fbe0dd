"""Generators of the evaluator's tables. The build runs them; `python -m tables --check` finds drift."""
