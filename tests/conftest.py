import gc

from hypothesis import HealthCheck, settings

gc.set_threshold(100_000)  # As the command line does. Collecting often takes a tenth of the time.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
