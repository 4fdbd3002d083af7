"""The sentences of a report: its summary, notes and advice."""
