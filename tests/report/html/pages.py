"""Builds the page."""

import pandas as pd

from scorebook import pipeline
from scorebook.model.flags import Flags
from tests.events import padded

PHONE, LAPTOP, PROJECTOR = ({"width": w, "height": h} for w, h in ((360, 700), (900, 620), (1024, 768)))


def outputs(sheets):
    sheets = {
        name: pd.DataFrame(padded(rows), dtype=object) if isinstance(rows, list) else rows
        for name, rows in sheets.items()
    }
    return pipeline.outputs(pipeline.score_event(sheets, None, Flags(also=("html", "json"))))
