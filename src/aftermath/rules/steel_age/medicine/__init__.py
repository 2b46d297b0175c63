"""A healer's three jobs: Stabilize, Medical Care and treatment."""
