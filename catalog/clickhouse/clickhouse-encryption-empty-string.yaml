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
  - https://github.com/ClickHouse/terraform-provider-clickhouse/commit/fe2a20779fff3542c247c358dc1b18437faeae25
