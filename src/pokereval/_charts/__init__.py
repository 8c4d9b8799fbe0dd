"""The drawing behind `pokereval.plot`. matplotlib is imported only when something is drawn."""
