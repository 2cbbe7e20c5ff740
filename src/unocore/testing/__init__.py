"""Test any rule set."""

from unocore.testing._scenarios import Scenario, load_scenarios, scenario_tests

__all__ = ["Scenario", "load_scenarios", "scenario_tests"]
