title: Plans are rejected as invalid from provider 0.100.0 on
canonical: yandex-cloud/terraform-provider-yandex#385
providers: yandex
unconfirmed: true
match:
  - class: invalid_plan
    resource: yandex_*
    violation: [not_computed, config_mismatch]
# 0.100.0 moved to plugin protocol 6, on which Terraform tolerates the old SDK's plans only from 1.1.5.
affects: {provider: ">= 0.100.0", terraform: "< 1.1.5", must_state: terraform}
fixed_in:
  terraform: 1.1.5
workaround: |
  If you cannot upgrade Terraform yet, pin the provider to 0.99.1 or older.
examples:
  match:
    - |
      Terraform v1.0.5
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
    - |
      Terraform v1.1.4
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
  no_match:
    - |
      Terraform v1.6.0
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
    - |
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
sources:
  - https://github.com/yandex-cloud/terraform-provider-yandex/issues/385
  - https://github.com/yandex-cloud/terraform-provider-yandex/issues/393
  - https://github.com/yandex-cloud/terraform-provider-yandex/blob/v0.100.0/main.go
  - https://github.com/hashicorp/terraform/commit/2dc910991ad90ce81bd42a0d60faebaa0862b321
