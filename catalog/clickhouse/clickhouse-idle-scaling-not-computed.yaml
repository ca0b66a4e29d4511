title: A service that leaves out idle_scaling gets a default that was not planned
canonical: ClickHouse/terraform-provider-clickhouse#173
providers: clickhouse
match:
  - class: inconsistent_result
    resource: clickhouse_service
    attribute: idle_scaling
    violation: became_set
affects: {provider: ">= 0.0.6"}
fixed_in:
  provider: 1.2.3
workaround: |
  Set `idle_scaling` to the value that the error shows after "but now": `true` for `cty.True`, or `false` for `cty.False`.
  With `true`, the provider also requires `idle_timeout_minutes`, so set that to the timeout that the service has now.
examples:
  match:
    - |
      When applying changes to clickhouse_service.a, provider "clickhouse" produced an unexpected new value:
      .idle_scaling: was null, but now cty.False.
  no_match:
    - |
      + provider registry.terraform.io/clickhouse/clickhouse v0.0.4
      When applying changes to clickhouse_service.a, provider "clickhouse" produced an unexpected new value:
      .idle_scaling: was null, but now cty.False.
sources:
  - https://github.com/ClickHouse/terraform-provider-clickhouse/issues/173
  - https://github.com/ClickHouse/terraform-provider-clickhouse/issues/59
  - https://github.com/ClickHouse/terraform-provider-clickhouse/pull/174
  - https://github.com/ClickHouse/terraform-provider-clickhouse/commit/217fa56b09a351deed9787fcd8fa4d256acc85b7
