"""unocore for other ecosystems. Each module needs its own extra."""
