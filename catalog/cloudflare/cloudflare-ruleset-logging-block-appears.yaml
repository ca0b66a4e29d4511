title: Cloudflare adds a logging block to a skip rule
canonical: cloudflare/terraform-provider-cloudflare#2418
providers: cloudflare
unconfirmed: true
match:
  - class: inconsistent_result
    resource: cloudflare_ruleset
    attribute: rules.logging
    violation: length_changed
    change: 0 to 1
affects: {provider: "< 5.0.0-0"}
examples:
  match:
    - |
      When applying changes to cloudflare_ruleset.a, provider "cloudflare" produced an unexpected new value:
      .rules[0].logging: block count changed from 0 to 1.
  no_match:
    - |
      When applying changes to cloudflare_ruleset.a, provider "cloudflare" produced an unexpected new value:
      .rules[0].logging: block count changed from 1 to 0.
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2418
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2749
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/4442
