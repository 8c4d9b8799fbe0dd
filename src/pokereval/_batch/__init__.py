"""The functions that `pokereval.batch` exports."""
