# App Engine, standard environment. See docs/hosting.md.
runtime: python311
entrypoint: python -m bot serve

# Jobs run between requests, so the instance has to stay up.
instance_class: B2
manual_scaling:
  instances: 1

# The App's credentials and DATABASE_URL, as `env_variables`. Git ignores this file.
includes:
  - secrets.yaml
