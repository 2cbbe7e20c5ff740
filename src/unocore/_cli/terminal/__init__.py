"""The parts of `unocore play`."""
