from pathlib import Path

from unocore.testing import scenario_tests

test_scenario = scenario_tests(Path(__file__).parent / "scenarios")
