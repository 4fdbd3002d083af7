"""One module a command, and what they share. Import only the one you need: most are heavy."""
