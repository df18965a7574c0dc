"""What /metrics shows. Counters are this process's; the queue's gauges are read from the database at each scrape."""

from prometheus_client import Counter, Gauge, Histogram

DELIVERIES = Counter("relnote_deliveries", "Webhook deliveries, by what became of them.", ["outcome"])
JOBS = Counter("relnote_jobs", "Runs of a job, by kind and outcome.", ["kind", "outcome"])
JOB_DELAY = Histogram(
    "relnote_job_delay_seconds",
    "From storing a job to finishing it.",
    buckets=(0.1, 0.25, 0.5, 1, 2, 5, 15, 60, 300, 3_600),
)
TAKEOVERS = Counter("relnote_takeovers", "Runs taken over from a process that died.")
LOST_RUNS = Counter("relnote_lost_runs", "Runs that were recorded but not running, and were replaced.")
DATABASE_UP = Gauge("relnote_database_up", "1 when the database answered this scrape.")
QUEUE_JOBS = Gauge("relnote_queue_jobs", "Jobs waiting or running.")
QUEUE_AGE = Gauge("relnote_queue_age_seconds", "Age of the oldest unfinished job.")
QUEUE_OVERDUE = Gauge("relnote_queue_overdue_seconds", "The longest that an unfinished job has been due.")
LAST_SWEEP = Gauge("relnote_last_sweep_timestamp_seconds", "When this process last swept GitHub's deliveries.")
GITHUB_REQUESTS = Counter("relnote_github_requests", "GitHub's answers to installations.", ["method", "status"])
GITHUB_BUDGET = Gauge("relnote_github_budget_remaining", "Requests left this hour, by GitHub.", ["installation"])
WRITES_HELD = Counter("relnote_writes_held", "Writes held back by pacing or a pause.")
