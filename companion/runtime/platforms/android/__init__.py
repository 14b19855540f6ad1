"""The Android edge. Only `device`, `system` and `voice` touch Java; `camera` and `pixels` run anywhere."""
