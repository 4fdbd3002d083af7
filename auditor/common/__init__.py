"""What several wings know: sites, addresses, terms, READMEs, text helpers and rules."""
