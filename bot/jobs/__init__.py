"""The durable queue, its retries and its sweeps."""
