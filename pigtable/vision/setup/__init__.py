"""Setting up the camera: the wizard, its checks, the profile it saves, and noticing when that goes stale."""
