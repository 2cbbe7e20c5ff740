"""The server behind `unocore serve`. It uses only public names, and knows no variant."""
