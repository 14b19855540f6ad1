"""Where pictures come from: files, cameras and streams, and the feed that runs them."""
