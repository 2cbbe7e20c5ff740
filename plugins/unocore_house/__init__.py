"""House rules for unocore, a module each. Entry points find them, so nothing is imported here."""
