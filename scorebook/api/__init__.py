"""The pipeline's Python face. `scorebook.__all__` lists what of it is public."""
