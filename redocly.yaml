extends:
  - recommended-strict
rules:
  # The health checks take no input, so they have no client error to describe.
  operation-4xx-response: off
telemetry: off
