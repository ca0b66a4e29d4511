title: Terraform 1.1.4 and older rejects the defaults in a plan
canonical: cloudflare/terraform-provider-cloudflare#2193
providers: cloudflare
match:
  - class: invalid_plan
    resource: cloudflare_*
    violation: not_computed
affects: {provider: ">= 3.33.0, < 5.0.0-0", terraform: "< 1.1.5", must_state: terraform}
fixed_in:
  terraform: 1.1.5 # Terraform's changelog omits it; see the commit.
examples:
  match:
    - |
      Terraform v1.1.2
      Provider "cloudflare" planned an invalid value for cloudflare_record.a.proxied:
      planned value cty.False for a non-computed attribute.
  no_match:
    - |
      Terraform v1.6.0
      Provider "cloudflare" planned an invalid value for cloudflare_record.a.proxied:
      planned value cty.False for a non-computed attribute.
    - |
      Provider "cloudflare" planned an invalid value for cloudflare_record.a.proxied:
      planned value cty.False for a non-computed attribute.
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2193
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2195
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2198
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2224
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2258
  - https://github.com/hashicorp/terraform/commit/2dc910991ad90ce81bd42a0d60faebaa0862b321
