"""The plugin host: the hooks, what plugins registered, and the calls that go through them."""
