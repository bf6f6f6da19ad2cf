"""Line-by-line play, for pipes, dumb terminals and screen readers."""
