import pytest
from hypothesis import HealthCheck, settings

from widget2048.checker import trial
from widget2048.model import own_slide
from widget2048.tracer.stepping import recorder

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def small_budgets(request, monkeypatch):
    """An endless loop ends the same way under any budget, so only one test waits for ours."""
    if not request.node.get_closest_marker("real_budgets"):
        monkeypatch.setattr(trial, "RESERVE_STEPS", 10_000)
        monkeypatch.setattr(trial, "MAX_RUNAWAYS", 2)
        monkeypatch.setattr(recorder, "LIMITS", recorder.LIMITS._replace(steps=20_000))
        monkeypatch.setattr(recorder, "MAX_FOLLOWED", 700)
        monkeypatch.setattr(own_slide, "STEPS_PER_ROW", 10_000)
        monkeypatch.setattr(own_slide, "RESERVE_STEPS", 10_000)
