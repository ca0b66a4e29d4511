title: Encryption settings that were left out come back as empty strings
canonical: ClickHouse/terraform-provider-clickhouse#55
providers: clickhouse
unconfirmed: true
match:
  - class: inconsistent_result
    resource: clickhouse_service
    attribute: encryption_*
    violation: became_set
    now: '^$'
affects: {provider: ">= 0.0.7"}
fixed_in:
  provider: 0.0.8
  unconfirmed: true # Not checked against the changelog.
workaround: |
  Pin the provider to 0.0.6.
examples:
  match:
    - |
      When applying changes to clickhouse_service.a, provider "clickhouse" produced an unexpected new value:
      .encryption_key: was null, but now cty.StringVal("").
  no_match:
    - |
      When applying changes to clickhouse_service.a, provider "clickhouse" produced an unexpected new value:
      .encryption_key: was null, but now cty.StringVal("key").
sources:
  - https://github.com/ClickHouse/terraform-provider-clickhouse/issues/55
