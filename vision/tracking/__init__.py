"""Motion, registration between views, and votes: state that can be thrown away."""
