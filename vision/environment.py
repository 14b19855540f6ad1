"""Sets the environment variables that OpenCV reads as it is loaded."""

import os

# With hardware transforms on, Windows takes many seconds to open some cameras.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
